from collections.abc import Mapping

from starlette.requests import HTTPConnection


def catalogue(language: str) -> Mapping[str, str]:
    return {}


def language_of(connection: HTTPConnection) -> str:
    return "en"
