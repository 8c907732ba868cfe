from fastapi import APIRouter, Request

from app.store import queries
from app.web.http.site import site_of

router = APIRouter()


@router.get("/healthz", include_in_schema=False)
async def health(request: Request) -> dict[str, str]:
    hall = site_of(request).hall
    await hall.store.read(queries.ping)
    await hall.time.pulse()  # a write
    return {"status": "ok"}
