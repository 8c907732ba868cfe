"""The field in which a form names one of the computer's steps."""

from typing import Annotated

from pydantic import StringConstraints

from app.people.person import Person
from pylos.computer.levels import Opponent

Step = Annotated[str, StringConstraints(pattern=r"^([0-9]{1,3}(\.[0-9]{1,3})?)?$")]
"""Such as `3` or `3.2`. Empty means the person's own step."""


def opponent_for(person: Person | None, step: str = "") -> Opponent:
    if step:
        return Opponent.read(step)
    return person.progress.opponent if person else Opponent(1)
