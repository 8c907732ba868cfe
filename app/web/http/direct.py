"""Routes that read their own request. Finding a route's parameters costs FastAPI more than a move does."""

from typing import TypeVar
from urllib.parse import parse_qsl

from fastapi import Request
from fastapi.exceptions import RequestValidationError
from pydantic import BaseModel, ValidationError

Model = TypeVar("Model", bound=BaseModel)


async def json_of(request: Request, model: type[Model]) -> Model:
    try:
        return model.model_validate_json(await request.body())
    except ValidationError as invalid:
        raise _as_fastapi_would(invalid) from None


async def form_of(request: Request, model: type[Model]) -> Model:
    try:
        return model.model_validate(dict(parse_qsl((await request.body()).decode(errors="replace"), True)))
    except ValidationError as invalid:
        raise _as_fastapi_would(invalid) from None


def _as_fastapi_would(invalid: ValidationError) -> RequestValidationError:
    return RequestValidationError([error | {"loc": ("body", *error["loc"])} for error in invalid.errors()])
