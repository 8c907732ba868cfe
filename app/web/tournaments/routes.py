from fastapi import APIRouter

from app.web.tournaments import api, buttons, class_list, codes, downloads, making, page, screen, sheets

router = APIRouter()
for module in (page, api, buttons, class_list, screen, sheets, codes, making, downloads):
    router.include_router(module.router)
