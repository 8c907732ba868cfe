"""What the site stores about its visitors: the page that says so, and each person's own copy."""

import math

from fastapi import APIRouter, Request, Response
from pydantic_core import to_json

from app.store import personal_data
from app.web.http import visitors
from app.web.http.bodies import SEATED, problems
from app.web.http.guards import rates
from app.web.http.guards.access import Access
from app.web.http.guards.limits import Limits
from app.web.http.languages import language_of
from app.web.http.problems import no_such_page
from app.web.http.rendering import NO_STORE, page, translate
from app.web.http.site import site_of
from app.web.people.stored import topics_of
from pylos.text import Plural

router = APIRouter()


@router.get("/privacy", include_in_schema=False)
@Access.ANYBODY
async def privacy(request: Request) -> Response:
    site = site_of(request)
    days = site.safekeeping.backups.days if site.safekeeping.backups else 0
    backups = Plural(
        "The site makes a backup each day. What you erase stays in the earlier ones, "
        "which are deleted after a day, once there is a newer one.",
        "The site makes a backup each day. What you erase stays in the earlier ones, "
        "which are deleted after %(n)s days, once there is a newer one.",
        n=math.ceil(days),
    )
    return page(
        request,
        "people/privacy.html",
        topics=topics_of(site.settings),
        backups=backups if days else None,
        has_a_tunnel=site.addresses.has_a_tunnel,
    )


@router.get("/legal", include_in_schema=False)
@Access.ANYBODY
async def legal_notice(request: Request) -> Response:
    if not site_of(request).settings.legal_text:
        raise no_such_page()
    return page(request, "people/legal.html")


@router.get("/me/data.json", include_in_schema=False)
@router.get("/api/me/data", responses=problems(401, 429), openapi_extra=SEATED)
@Access.PERSON
@Limits(rates.DOWNLOADS)
async def download_my_data(request: Request) -> Response:
    """All that is stored about the person, as lists of rows. Their layout may change between releases."""
    site, me, language = site_of(request), visitors.required_person(request), language_of(request)
    about = [
        {"title": translate(language, each.title), "what": translate(language, each.what), "in": each.tables}
        for each in topics_of(site.settings)
    ]
    text = await site.read(
        lambda connection: to_json({"about": about, **personal_data.of(connection, me.id)}, indent=1)
    )
    headers = NO_STORE | {"content-disposition": 'attachment; filename="pylos-data.json"'}
    return Response(text, headers=headers, media_type="application/json")
