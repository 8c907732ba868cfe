from fastapi import APIRouter, Request

from app.store import queries
from app.web.http.site import site_of

router = APIRouter()


@router.get("/healthz", include_in_schema=False)
async def health(request: Request) -> dict[str, str]:
    rooms = site_of(request).rooms
    await rooms.store.read(queries.ping)
    await rooms.time.pulse()  # a write
    return {"status": "ok"}
