"""The bodies that programs send."""

from functools import partial
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from app.fairness import run_in_thread
from app.rooms.chat import MAX_LINE
from app.rooms.clock import DAYS, Clock, new_clock, slow_clock
from app.rooms.room import Visibility
from app.web.http.bodies import Body
from pylos.rules.family import GAMES, MAX_HANDICAP, SIZES, game_of
from pylos.rules.game import Handicap
from pylos.rules.history import MAX_PLIES, History
from pylos.rules.pylos import RULE_SETS
from pylos.typed import MAX_NAME

Name = Annotated[str | None, Field(description=f"At most {MAX_NAME} characters.")]
Seconds = float | Annotated[list[float], Field(min_length=2, max_length=2)]
_INITIAL = "Seconds for each seat, or one number for each of the two as time odds."


class NewHandicap(Body):
    seat: int = Field(description="The seat that gets the spheres.")
    spheres: int = Field(description=f"From 1 to {MAX_HANDICAP}.")


class Opening(Body):
    game: str | None = Field(None, description=f"{' or '.join(GAMES)}. The default is pylos.")
    size: int | None = Field(None, description=f"One of {SIZES} for Pylos, where 4 is the default.")
    rules: str | None = Field(None, description=f"{', '.join(RULE_SETS)}. The default is classic.")
    sideways: bool | None = Field(
        None, description="Whether a sphere above level 1 may move on its own level."
    )
    handicap: NewHandicap | None = Field(
        None, description="One seat starts with some of the other's spheres."
    )
    moves: list[str] | None = Field(None, max_length=MAX_PLIES, description="Moves already played.")

    async def history(self) -> History:
        handicap = Handicap(self.handicap.seat, self.handicap.spheres) if self.handicap else None
        game, moves = game_of(self.game, self.size, self.rules, self.sideways, handicap), self.moves or ()
        return await run_in_thread(partial(History.of, game, moves), len(moves))


class TimeControl(Body):
    initial: Seconds = Field(description=_INITIAL)
    increment: float = Field(0, description="Seconds added after each move.")

    def clock(self) -> Clock:
        return new_clock(
            tuple(self.initial) if isinstance(self.initial, list) else (self.initial,) * 2, self.increment
        )


class AnyTimeControl(TimeControl):
    initial: Seconds | None = Field(None, description=_INITIAL)  # type: ignore[assignment]
    days: int | None = Field(None, description=f"Instead of those, the days for each move: one of {DAYS}.")

    @model_validator(mode="after")
    def _is_of_one_kind(self) -> Self:
        if (self.days is None) == (self.initial is None) or (self.days is not None and self.increment):
            raise ValueError("Give either initial, with an increment if you like, or days")
        return self

    def clock(self) -> Clock:
        return super().clock() if self.days is None else slow_clock(self.days)


_STEP = "1 to 3, for levels 1 to 4. Step 1 is the level itself, and each further step is stronger."


class NewRoom(Opening):
    visibility: Visibility | None = Field(None, description="The default is unlisted.")
    name: Name = None
    seat: int | None = Field(None, description="Random if absent.")
    sit: bool = Field(True, description="False makes the room without taking a seat.")
    clock: AnyTimeControl | None = None
    computer: int | None = Field(None, description="The level at which the computer takes every other seat.")
    computer_step: int = Field(1, description=_STEP)
    rated: bool | None = Field(
        None, description="For 4×4 from the start, between two people with their tokens."
    )
    opponent: str | None = Field(
        None, description="A person to challenge. Only they can take the other seat."
    )


class NewSeat(Body):
    seat: int | None = Field(None, description="The lowest empty one if absent.")
    name: Name = None


class NewMove(Body):
    move: str = Field(examples=["1b2", "1a1-2b2", "1b2x1a1"])
    ply: int = Field(ge=0, description="How many plies the sender has seen.")
    undos: int | None = Field(None, ge=0, description="How many accepted undos the sender has seen.")


class Claim(Body):
    result: Literal["win", "draw"] = "win"


class NewLine(Body):
    text: str = Field(description=f"At most {MAX_LINE} characters.")
    name: Name = None


class PassCode(Body):
    code: str


class ComputerSeat(Body):
    level: int = Field(2, description="1 to 5, or 6 for perfect play in a game that this server has solved.")
    step: int = Field(1, description=_STEP)
    seat: int | None = Field(None, description="The lowest empty one if absent.")
