"""Templates, with one environment for each language."""

from collections.abc import Hashable, MutableMapping
from functools import cache, lru_cache, partial
from typing import Any, NamedTuple
from urllib.parse import quote

from fastapi import Request, Response
from fastapi.responses import HTMLResponse, RedirectResponse
from jinja2 import Environment, FileSystemLoader, StrictUndefined, Template
from jinja2.runtime import Macro
from markupsafe import Markup

from app.access import BANNED
from app.paths import TEMPLATES
from app.people.obscenity import Words
from app.people.person import Person
from app.web.http import visitors
from app.web.http.assets import RELEASE, asset_url, modules_of
from app.web.http.badge import badge_of
from app.web.http.cookies import leave_notice, notice_of
from app.web.http.languages import LANGUAGES, catalogue, in_language, language_of, links_language
from app.web.http.site import public_origin, site_of
from pylos.text import Plural, Text
from pylos.typed import MAX_NAME

NO_STORE = {"cache-control": "no-store"}


class _Environment(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Every render copies the globals, and copying Jinja's ChainMap is a sixth of a frame's cost."""
        return {**self.globals, **(d or {})}


def translate(language: str, text: str | Text, /, **values: object) -> str:
    """Return plain text and never markup, so that a template escapes translations and values alike."""
    return (Text(text, **values) if isinstance(text, str) else text).translated(catalogue(language))


@lru_cache(maxsize=4096)
def _once(macro: Macro, /, *args: Hashable) -> str:
    """Cache the output of an imported macro that depends only on its arguments."""
    return macro(*args)


@cache
def _environment(language: str) -> Environment:
    environment = _Environment(
        loader=FileSystemLoader(TEMPLATES),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.globals.update(
        _=partial(translate, language),
        Plural=Plural,
        once=_once,
        asset=asset_url,
        modules_of=modules_of,
        release=RELEASE,
        language=language,
        in_language=partial(in_language, language=language),
        languages=LANGUAGES,
        max_name=MAX_NAME,
    )
    return environment


@cache
def _template(language: str, name: str) -> Template:
    return _environment(language).get_template(name)


def render(language: str, template: str, /, **context: object) -> Markup:
    return Markup(_template(language, template).render(context))


@lru_cache(maxsize=4096)
def fragment(
    language: str, template: str, fields: "NamedTuple | None" = None, /, **values: Hashable
) -> Markup:
    """Render a template from a few hashable values, or a tuple's fields. The result is cached on them."""
    return render(language, template, **(fields._asdict() if fields else values))


def macros(language: str, template: str) -> Any:
    return _template(language, template).module


def standing_part(language: str, person: Person | None, words: Words) -> Markup:
    """Tell a person, at the top of every page, of a ban, a hidden name, or reports that wait for them."""
    return fragment(
        language,
        "http/standing.html",
        ban=BANNED if person and person.is_banned else None,
        is_hidden=bool(person and words.hides(person.name)),
        reports=person and person.reports_waiting,
    )


def page(request: Request, template: str, /, status: int = 200, **context: object) -> HTMLResponse:
    caller, here = visitors.caller_of(request), context.get("here") or context.get("from_room")
    name = site_of(request).settings.site_name
    html = render(
        language_of(request),
        template,
        origin=public_origin(request),
        address=_address(request),
        answers_a_form=request.method == "POST",
        in_the_preview=partial(translate, links_language(request)),
        settings=site_of(request).settings,
        own_name="" if name == "Pylos" else f" · {name}",  # for a title that already says "Pylos"
        notice=notice_of(request),
        me=caller.person,
        badge=fragment(language_of(request), "http/badge.html", badge_of(caller.inbox, str(here))),
        standing=standing_part(language_of(request), caller.person, site_of(request).names.words),
        visitor_name=visitors.name_of(request),
        **context,
    )
    response = HTMLResponse(html, status, NO_STORE)
    visitors.set_cookies(request, response)
    return response


def redirect_to(request: Request, url: str, notice: Text | None = None) -> Response:
    response = RedirectResponse(url, 303)
    if notice:
        leave_notice(request, response, translate(language_of(request), notice))
    visitors.set_cookies(request, response)
    return response


def _address(request: Request) -> str:
    """Return the address that the language switch comes back to."""
    query = request.scope["query_string"].decode("latin-1")
    path = quote(request.scope["path"])
    return f"{path}?{query}".rstrip("?") if request.method == "GET" or path == "/import" else "/"
