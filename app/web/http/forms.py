"""Reading what a page's form sent."""

import math
from typing import TypeVar

from fastapi import Request
from pydantic import BaseModel, ValidationError

from app.web.http.problems import malformed_body
from pylos.refusals import Malformed
from pylos.text import Text, quoted

M = TypeVar("M", bound=BaseModel)


async def read_form(request: Request, model: type[M]) -> M:
    """Validate the form ourselves, since FastAPI would put the default into a field that was left empty."""
    try:
        return model.model_validate(dict(await request.form()))
    except ValidationError as invalid:
        raise malformed_body(invalid) from None


def number_in(text: str) -> float:
    try:
        if math.isfinite(number := float(text)):
            return number
    except ValueError:
        pass
    raise Malformed("bad_number", Text("A number is needed, not %(text)s.", text=quoted(text)))
