from fastapi import APIRouter

from app.web.study import (
    analysis_page,
    api,
    course_pages,
    learn_pages,
    maths_page,
    puzzle_pages,
    retries,
    review_api,
    review_page,
    set_up_page,
    worksheet,
)

router = APIRouter()
# `/puzzles/{id}` comes after `/puzzles/sheet` and `/puzzles/mistakes`, which it would also match,
# and `/learn/{name}` after `/learn/maths`.
for module in (
    analysis_page,
    review_page,
    review_api,
    set_up_page,
    learn_pages,
    maths_page,
    course_pages,
    worksheet,
    retries,
    puzzle_pages,
    api,
):
    router.include_router(module.router)
