"""The players, as the bars beside the board name them."""

from functools import lru_cache
from typing import NamedTuple
from unicodedata import bidirectional

from app.access import Shown
from app.rooms import rematch
from app.rooms.room import Room, SeatRating
from app.web.board.colours import colour_name
from pylos.text import Text
from pylos.typed import plain_form

# A longer name would push the rest of a sentence out of its box on a phone.
_SHORT_NAME = 14


class NamePlate(NamedTuple):
    seat: int
    colour: str
    colour_name: Text
    name: Text | None
    """It is `None` for somebody who gave no name."""
    kind: str = ""
    """It is `vacant` or `computer`, and empty for a person."""
    is_you: bool = False
    score: str | None = None
    bot: bool = False
    rating: SeatRating | None = None


@lru_cache(maxsize=1024)
def as_text(name: str) -> Text:
    """A name that runs right to left is isolated, so that it reorders no sentence around it."""
    backwards = not name.isascii() and any(bidirectional(letter) in ("R", "AL", "AN") for letter in name)
    shown = f"\u2068{name}\u2069" if backwards else name
    return Text("%(name)s", name=shown)


def in_a_sentence(name: Text, is_a_bot: bool) -> Text:
    """In a sentence, the BOT tag has to be a word."""
    return Text("%(name)s [BOT]", name=name) if is_a_bot else name


def player_name(room: Shown, seat: int) -> Text:
    player = room.players[seat]
    return in_a_sentence(distinct_name(room, seat), bool(player and player.bot))


def distinct_name(room: Shown, seat: int) -> Text:
    """Add the colour if somebody else has the same name."""
    player, name = room.players[seat], _own_name(room, seat)
    if not (player and name):
        return colour_name(room.game, seat)
    if any(
        other
        and at != seat
        and (room.terms.one_device or other.holders[:1] != player.holders[:1])
        and plain_form(other.name) == plain_form(player.name)
        for at, other in enumerate(room.players)
    ):
        return Text("%(name)s (%(colour)s)", name=name, colour=colour_name(room.game, seat))
    return name


def _own_name(room: Shown, seat: int) -> Text | None:
    player = room.players[seat]
    if player and player.computer:
        return Text("Computer (level %(n)s)", n=str(player.computer))
    return as_text(player.name) if player and player.name else None


def short_name(room: Shown, seat: int) -> Text:
    """Name a player in a sentence. Where a clipped name would fit two players, their colour tells."""
    name, player = player_name(room, seat), room.players[seat]
    if not player or _is_short(name):
        return name
    if player.level:
        return Text("Computer") if len(room.computer_seats) == 1 else colour_name(room.game, seat)
    if distinct_name(room, seat) == as_text(player.name):
        others = [each.name for at, each in enumerate(room.players) if each and at != seat]
        for shorten in (_first_name, _clipped):
            if (short := shorten(player.name)) not in map(shorten, others):
                return in_a_sentence(as_text(short), player.bot)
    return colour_name(room.game, seat)


def clipped_name(room: Shown, seat: int) -> Text:
    """Name a player over many games, in which their colour changes."""
    return person_name(_clipped(player.name) if (player := room.players[seat]) else "")


def _first_name(name: str) -> str:
    first = name.partition(" ")[0]
    return _clipped(first if len(name) > _SHORT_NAME and len(first) > 2 and first.isalpha() else name)


def _clipped(name: str) -> str:
    return name if len(name) <= _SHORT_NAME else f"{name[: _SHORT_NAME - 1].rstrip()}…"


@lru_cache(maxsize=1024)
def _is_short(name: Text) -> bool:
    return len(str(name)) <= _SHORT_NAME


def own_seat(seats: tuple[int, ...]) -> int | None:
    """Return the seat that a sentence may call "you"."""
    return seats[0] if len(seats) == 1 else None


def name_plates(room: Shown, seats: tuple[int, ...]) -> list[NamePlate]:
    is_in_a_series = room.previous_id or room.rematch_id or any(each and each.score for each in room.players)
    scores = rematch.scores(room) if is_in_a_series else None
    return [
        NamePlate(
            seat,
            room.game.colours[seat],
            colour_name(room.game, seat),
            _own_name(room, seat),
            "vacant" if not player else "computer" if player.level else "",
            seat in seats and not room.terms.one_device,
            points(scores[seat]) if scores else None,
            bool(player and player.bot),
            player.rating if player else None,
        )
        for seat, player in enumerate(room.players)
    ]


def far_and_near(room: Room, seats: tuple[int, ...]) -> tuple[list[int], list[int]]:
    """Split the seats into those drawn above the board and those below it, with the viewer's own."""
    count, first = room.game.seats, seats[0] if seats and not room.terms.one_device else room.terms.near_seat
    in_turn = [(first + ahead) % count for ahead in range(count)]
    half = count // 2
    return in_turn[1 : half + 1], [first, *in_turn[half + 1 :]]


class Named(NamedTuple):
    """Somebody in a list."""

    name: Text
    person: str | None = None
    bot: bool = False
    seat: int | None = None
    """In a room, the seat by which they can be reported. The computer has none."""


def names_in(room: Shown, but: tuple[int, ...] = (), by_colour: bool = True) -> list[Named]:
    """Somebody who holds several seats is named once. With `by_colour`, a nameless player goes by colour."""
    names = {
        (player.holders[:1], player.name or seat): Named(
            distinct_name(room, seat) if by_colour or player.name else person_name(""),
            player.person if room.terms.public_names else None,
            player.bot,
            None if player.level else seat,
        )
        for seat, player in enumerate(room.players)
        if player and seat not in but
    }
    return list(names.values())


def tournament_label(room: Shown) -> Text | None:
    """Name a game by its tournament and round, for places where its players' names must not appear."""
    if not (tournament := room.terms.tournament):
        return None
    name = tournament_name(tournament.name)
    return Text("%(name)s · Round %(n)s", name=name, n=tournament.round) if tournament.round else name


def standings_url(room: Room) -> str | None:
    return f"/t/{room.terms.tournament.id}" if room.terms.tournament else None


def tournament_name(name: str) -> Text:
    return as_text(name) if name else Text("Tournament")


def person_name(name: str) -> Text:
    return as_text(name) if name else Text("Anonymous")


def points(score: float) -> str:
    return f"{int(score) or ''}½" if score % 1 else str(int(score))
