"""The form for a new room or a challenge."""

import random
from dataclasses import replace
from typing import Literal
from urllib.parse import parse_qsl, urlencode

from fastapi import Request
from pydantic import BaseModel

from app.live.site import Site
from app.people.person import Person
from app.rooms.clock import Clock, new_clock, slow_clock
from app.rooms.room import Visibility
from app.rooms.seats import is_standard
from app.rooms.spec import RoomSpec
from app.web.http import visitors
from app.web.http.forms import number_in
from app.web.room.opponents import Step, opponent_for
from app.web.room.views.setups import GAME_NAMES, RULE_NAMES, days_a_move
from pylos.rules.family import game_of, with_gain
from pylos.rules.history import History
from pylos.text import Text

CLOCKS = {"3+2": (3, 2), "5+3": (5, 3), "10+5": (10, 5)}


class GameForm(BaseModel):
    """The fields that the forms for a room and for a tournament share."""

    size: int | None = None
    rules: str | None = None
    sideways: bool = False
    rated: bool = False
    clock: str = "none"
    minutes: str = "5"
    increment: str = "3"
    their_minutes: str = ""
    days: int = 3

    def clock_for(self, own_seat: int = 0) -> Clock | None:
        if self.clock in CLOCKS:
            minutes, increment = CLOCKS[self.clock]
            return new_clock((minutes * 60, minutes * 60), increment)
        if self.clock == "days":
            return slow_clock(self.days)
        if self.clock != "custom":
            return None
        own, theirs = 60 * number_in(self.minutes), 60 * number_in(self.their_minutes or self.minutes)
        return new_clock((theirs, own) if own_seat else (own, theirs), number_in(self.increment or "0"))


class NewRoom(GameForm):
    name: str = ""
    side: Literal["random", "light", "dark"] = "random"
    both: bool = False
    computer: bool = False
    level: Step = ""
    host: bool = False
    open: bool = False
    listed: bool = False
    game: str = "pylos"
    handicap: int = 0
    handicap_to: Literal["own", "other"] = "own"
    name_0: str = ""
    name_1: str = ""
    name_2: str = ""
    name_3: str = ""

    @property
    def names(self) -> tuple[str, ...]:
        """Each seat's name, in a game on one device."""
        return self.name_0, self.name_1, self.name_2, self.name_3

    @classmethod
    def last_used(cls, request: Request) -> "NewRoom":
        person = visitors.person_of(request)
        return cls.model_validate(
            dict(parse_qsl(person.options if person else ""), name=visitors.name_of(request), level="")
        )

    async def remember(self, site: Site, person: Person) -> Person:
        """Store the options. A button that sends none of them leaves the stored ones as they are."""
        if "game" not in self.model_fields_set or self.options == person.options:
            return person
        await site.people.change(person.id, options=self.options)
        return replace(person, options=self.options)

    @property
    def options(self) -> str:
        """The choices to remember. Hosting is left out, and so is all that makes a game public."""
        left_out = {"name", "both", "computer", "level", "host", "listed", "open"}
        left_out |= {f"name_{seat}" for seat in range(4)}
        chosen = self.model_dump(exclude_defaults=True, exclude=left_out)
        return urlencode({name: str(value)[:20] for name, value in chosen.items()})

    @property
    def unusual(self) -> list[Text | str]:
        """The words for each choice that differs from the usual game."""
        if self.game != "pylos":
            words: list[Text | str] = [GAME_NAMES.get(self.game, "")]
        else:
            words = [
                f"{self.size}×{self.size}" if self.size not in (None, 4) else "",
                RULE_NAMES.get(self.rules or "", "") if self.rules != "classic" else "",
                Text("Sideways") if self.sideways else "",
                self.clock if self.clock in CLOCKS else "",
                f"{'/'.join(filter(None, (self.minutes, self.their_minutes)))}+{self.increment or 0}"
                if self.clock == "custom"
                else "",
                days_a_move(self.days) if self.clock == "days" else "",
                {"light": Text("Light"), "dark": Text("Dark")}.get(self.side, ""),
                Text("Handicap: %(n)s", n=self.handicap) if self.handicap else "",
                Text("Rated") if self.rated and self.size in (None, 4) and not self.handicap else "",
            ]
        words.append({"open": Text("Open to anybody"), "listed": Text("Public")}.get(self.visibility, ""))
        return [word for word in words if word]

    def spec(self, person: Person, opponent: str | None = None) -> RoomSpec:
        # The form sends options even while it hides them.
        pylos = self.game == "pylos"
        game = game_of(self.game, self.size, self.rules, self.sideways) if pylos else game_of(self.game)
        usual = person.progress.seat if self.computer and is_standard(game) else random.randrange(game.seats)
        chosen = {"light": 0, "dark": 1}.get(self.side if pylos else "", usual)
        own_seat = 0 if self.host or self.both else chosen
        if pylos:
            game = with_gain(game, own_seat if self.handicap_to == "own" else 1 - own_seat, self.handicap)
        return RoomSpec(
            History.of(game),
            tuple(range(game.seats)) if self.both else () if self.host else (own_seat,),
            person.name,
            self.visibility,
            self.clock_for(own_seat) if pylos else None,
            opponent_for(person, self.level) if self.computer else None,
            self.rated and is_standard(game) and not (self.both or self.computer),
            opponent,
            self.side == "random",
            self.names[: game.seats] if self.both and not opponent else (),
        )

    @property
    def visibility(self) -> Visibility:
        return "open" if self.open and not self.computer else "listed" if self.listed else "unlisted"
