"""What puts the site on a home screen: its manifest and its service worker."""

import json
from functools import cache

from fastapi import APIRouter, Request, Response
from fastapi.responses import JSONResponse

from app.web.http.assets import RELEASE, asset_text, asset_url
from app.web.http.guards.access import Access
from app.web.http.languages import LANGUAGES, language_of
from app.web.http.rendering import render, translate
from app.web.http.site import site_of
from pylos.text import Text

router = APIRouter(include_in_schema=False)

_FRESH = {"cache-control": "no-cache"}
_CLOTH = "#ece2d0"


@router.get("/manifest.webmanifest")
@Access.ANYBODY
async def manifest(request: Request) -> Response:
    language, name = language_of(request), site_of(request).settings.site_name
    described = {
        "id": "/",
        "name": name,
        "short_name": name,
        "description": translate(language, Text("Build the pyramid. Place the last sphere.")),
        "lang": language,
        "start_url": "/?installed",
        "scope": "/",
        "display": "standalone",
        "background_color": _CLOTH,
        "theme_color": _CLOTH,
        "icons": [
            {
                "src": asset_url(f"img/icon-{size}.png"),
                "sizes": f"{size}x{size}",
                "type": "image/png",
                "purpose": purpose,
            }
            for size in (192, 512)
            for purpose in ("any", "maskable")
        ],
    }
    return JSONResponse(described, headers=_FRESH, media_type="application/manifest+json")


@router.get("/service-worker.js")
@Access.ANYBODY
async def service_worker(request: Request, language: str = "en") -> Response:
    """The script contains the offline page, so it needs no cache. A new release or language replaces it."""
    script = _script_in(language if language in LANGUAGES else "en", site_of(request).settings.site_name)
    return Response(script, headers=_FRESH, media_type="text/javascript")


@cache
def _script_in(language: str, site_name: str) -> str:
    given = {
        "name": site_name,
        "release": RELEASE,
        "offline": str(render(language, "http/offline.html", site_name=site_name)),
        "icon": asset_url("img/icon-192.png"),
        "badge": asset_url("img/badge.png"),
    }
    return f"const SITE = {json.dumps(given)};\n{asset_text('js/site/service_worker.js')}"
