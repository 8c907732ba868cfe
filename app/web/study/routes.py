from fastapi import APIRouter

from app.web.study import analysis_page, api, learn_pages, puzzle_pages, retries, review_page, worksheet

router = APIRouter()
# `/puzzles/{id}` comes last, or it would also match `/puzzles/sheet` and `/puzzles/mistakes`.
for module in (analysis_page, review_page, learn_pages, worksheet, retries, puzzle_pages, api):
    router.include_router(module.router)
