from fastapi import APIRouter, Request

from app.store import queries
from app.web.site import site_of

router = APIRouter()


@router.api_route("/healthz", methods=["GET", "HEAD"], include_in_schema=False)
async def health(request: Request) -> dict[str, str]:
    await site_of(request).hall.store.read(queries.ping)
    return {"status": "ok"}
