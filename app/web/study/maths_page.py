"""The mathematics of the pyramid: which boards can be played on? The address holds all that the pupil did."""

from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from pydantic import BaseModel, Field

from app.web.board.view import definitions
from app.web.http.guards.access import Access
from app.web.http.rendering import page
from app.web.study.views.layers import layers_of
from pylos.rules.pyramid import sphere_count
from pylos.text import Text

router = APIRouter(include_in_schema=False)

DRAWN, ASKED = range(1, 11), range(5, 17)
HINTS = (
    Text("Share out one layer at a time. Which layers leave a sphere over?"),
    Text("A layer leaves one sphere over if its side is odd. Two such spheres can be shared again."),
    Text("So count the odd numbers from 1 to N. When is there an even number of them?"),
)


class MathsForm(BaseModel):
    n: int = Field(4, ge=DRAWN[0], le=DRAWN[-1])
    hints: int = Field(0, ge=0, le=len(HINTS))
    works: list[Annotated[int, Field(ge=ASKED[0], le=ASKED[-1])]] = Field([], max_length=len(ASKED))
    """The sizes that the pupil has ticked."""
    do: str = ""
    """The button that was pressed: a size to draw, `hint`, `check` or `explain`."""


@router.get("/learn/maths")
@Access.ANYBODY
async def maths(request: Request, form: Annotated[MathsForm, Query()]) -> Response:
    size = next((each for each in DRAWN if str(each) == form.do), form.n)
    hints = min(form.hints + (form.do == "hint"), len(HINTS))
    totals = {each: sphere_count(each) for each in range(1, ASKED[-1] + 1)}
    is_answered = bool(form.works) and form.do in ("check", "explain")
    wrong = sum((each in form.works) == bool(totals[each] % 2) for each in ASKED)
    return page(
        request,
        "study/maths.html",
        pyramid=layers_of(size),
        example=layers_of(4),
        drawn=DRAWN,
        asked=ASKED,
        ticked=form.works,
        hints=HINTS,
        hints_shown=hints,
        pressed=form.do,
        wrong=wrong if is_answered else None,
        totals=totals if is_answered and (not wrong or form.do == "explain") else None,
        definitions=definitions([]),
    )
