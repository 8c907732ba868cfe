"""Templates, with one environment for each language."""

from functools import cache
from urllib.parse import quote

from fastapi import Request
from fastapi.responses import HTMLResponse
from jinja2 import Environment, FileSystemLoader, StrictUndefined, Template
from markupsafe import Markup

from app.paths import TEMPLATES
from app.rooms.typed import MAX_NAME
from app.text import Text
from app.web import visitors
from app.web.assets import asset_url
from app.web.drawing.colours import NAMES, player_name
from app.web.languages import LANGUAGES, catalogue, language_of
from app.web.site import public_origin, site_of
from app.web.views.news import PHRASES
from app.web.views.setups import LEVEL_NAMES


@cache
def _environment(language: str) -> Environment:
    words = catalogue(language)

    def say(text: str | Text, /, **values: object) -> str:
        """Plain text, never markup, so that the template escapes translations and values alike."""
        return (Text(text, **values) if isinstance(text, str) else text).translated(words)

    environment = Environment(
        loader=FileSystemLoader(TEMPLATES),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.globals.update(
        _=say,
        asset=asset_url,
        language=language,
        colour_names=NAMES,
        max_name=MAX_NAME,
        languages=LANGUAGES,
        phrases=PHRASES,
        level_names=LEVEL_NAMES,
        player_name=player_name,
    )
    return environment


@cache
def _template(language: str, name: str) -> Template:
    template = _environment(language).get_template(name)
    # Jinja copies the globals for every render, and copying its ChainMap was a sixth of a frame's cost.
    template.globals = dict(template.globals)
    return template


def render(language: str, template: str, /, **context: object) -> Markup:
    return Markup(_template(language, template).render(context))


def page(request: Request, template: str, /, status: int = 200, **context: object) -> HTMLResponse:
    html = render(
        language_of(request),
        template,
        origin=public_origin(request),
        address=_address(request),
        settings=site_of(request).settings,
        notice=visitors.notice_of(request),
        visitor_name=visitors.name_of(request),
        **context,
    )
    response = HTMLResponse(html, status, {"cache-control": "no-store"})
    visitors.welcome(request, response)
    return response


def _address(request: Request) -> str:
    """Where the language switch comes back to."""
    query = request.scope["query_string"].decode("latin-1")
    return f"{quote(request.scope['path'])}?{query}".rstrip("?") if request.method == "GET" else "/"
