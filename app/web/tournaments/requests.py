"""The bodies that programs send."""

from dataclasses import replace
from typing import Literal

from pydantic import Field, FiniteFloat

from app.rooms.terms import Chat
from app.tournaments.formats import MAX_MINUTES, MAX_ROUNDS
from app.tournaments.tournament import Conditions, FormatName
from app.web.http.bodies import Body
from app.web.room.requests import Name, TimeControl
from pylos.rules.family import game_of

_BETWEEN = "Seconds after which the next round starts by itself. Null leaves it to the host."
_DEFAULTS = Conditions("swiss", game_of().setup)


class NewTournament(Body):
    again: str | None = Field(
        None,
        description="The id of one that you hosted. Gives its players, and its settings as the defaults.",
    )
    name: Name = None
    format: FormatName | None = Field(None, description="The default is swiss.")
    rounds: int | None = Field(None, description=f"Of a Swiss: 5 by default, at most {MAX_ROUNDS}.")
    double: bool | None = Field(None, description="Whether a round robin is played twice.")
    minutes: FiniteFloat | None = Field(
        None, description=f"Of an arena: 30 by default, at most {MAX_MINUTES}."
    )
    size: int | None = None
    rules: str | None = None
    sideways: bool | None = None
    clock: TimeControl | None = None
    chat: Chat | None = Field(None, description="The default is phrases.")
    first_move: FiniteFloat | None = Field(None, description="Seconds for each first move, 60 by default.")
    rated: bool | None = None
    bots: bool | None = Field(None, description="Whether bots may enter.")
    between_rounds: FiniteFloat | None = Field(None, description=_BETWEEN)

    def conditions(self, base: Conditions = _DEFAULTS) -> Conditions:
        """Fields that were not given are as in `base`. Only a null clock differs from none given."""
        if self.format not in (None, base.format):
            base = replace(base, rounds=_DEFAULTS.rounds, double=_DEFAULTS.double, minutes=_DEFAULTS.minutes)
        setup = base.setup._asdict() | self.model_dump(
            include={"size", "rules", "sideways"}, exclude_none=True
        )
        plain = {"format", "rounds", "double", "minutes", "chat", "first_move", "rated", "bots"}
        clock = self.clock.clock() if self.clock else None if "clock" in self.model_fields_set else base.clock
        return replace(
            base,
            setup=game_of(**setup).setup,
            clock=clock,
            **self.model_dump(include=plain, exclude_none=True),
        )


class TournamentChanges(Body):
    entries_open: bool | None = Field(None, description="Opening them again makes a new code.")
    rounds: int | None = Field(None, description="Of a Swiss: no fewer than have begun.")
    between_rounds: FiniteFloat | None = Field(None, description=_BETWEEN)


class NewEntrant(Body):
    name: Name = None
    wooden: bool | None = Field(None, description="For the host: adds a player who has no device.")
    names: list[str] | None = Field(None, description="For the host: adds several who have no device.")


class ByePoints(Body):
    points: Literal[0, 1]


class NewName(Body):
    name: str


class NewRound(Body):
    number: int = Field(ge=1, description="From 1. The same number again changes nothing.")


class NewResult(Body):
    result: Literal["1-0", "1/2-1/2", "0-1", "0-0"] = Field(description="Light's points, then Dark's.")
