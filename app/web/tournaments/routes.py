from fastapi import APIRouter

from app.web.tournaments import api, buttons, codes, downloads, making, page, screen, sheets

router = APIRouter()
for module in (page, api, buttons, screen, sheets, codes, making, downloads):
    router.include_router(module.router)
