from fastapi import APIRouter

from app.web.study import (
    analysis_page,
    api,
    learn_pages,
    puzzle_pages,
    retries,
    review_api,
    review_page,
    set_up_page,
    worksheet,
)

router = APIRouter()
# `/puzzles/{id}` comes after `/puzzles/sheet` and `/puzzles/mistakes`, which it would also match.
for module in (
    analysis_page,
    review_page,
    review_api,
    set_up_page,
    learn_pages,
    worksheet,
    retries,
    puzzle_pages,
    api,
):
    router.include_router(module.router)
