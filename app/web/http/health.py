from fastapi import APIRouter, Request

from app.store import queries
from app.store.store import DatabaseDamaged
from app.web.http.guards.access import Access
from app.web.http.site import site_of

router = APIRouter()


@router.get("/healthz", include_in_schema=False)
@Access.ANYBODY
async def health(request: Request) -> dict[str, str]:
    site = site_of(request)
    if await site.safekeeping.damage():
        raise DatabaseDamaged
    await site.read(queries.ping)
    await site.record_uptime()  # This checks that the database can be written.
    return {"status": "ok"}
