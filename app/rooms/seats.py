"""Making a room and sitting down in it."""

from dataclasses import replace

from app.people.person import Person
from app.people.ratings import Rating
from app.refusals import Conflict, Forbidden, Unidentified
from app.rooms.clock import Clock
from app.rooms.room import Player, Room, SeatRating, Visibility
from app.rooms.terms import Terms
from pylos.refusals import Malformed
from pylos.rules.family import not_an_option
from pylos.rules.game import Game
from pylos.rules.history import History
from pylos.text import Text
from pylos.typed import clean_name


def new_room(
    room_id: str,
    history: History,
    now: float,
    visibility: Visibility = "unlisted",
    clock: Clock | None = None,
    host: str | None = None,
    terms: Terms | None = None,
) -> Room:
    if clock and not history.game.duel:
        raise not_an_option("clock")
    players, terms = (None,) * history.game.seats, terms or Terms()
    if terms.rated and history.game.setup.handicap:
        raise Malformed("not_ratable", Text("A game with a handicap can't be rated."))
    if terms.rated and (not is_standard(history.game) or history.ply):
        raise Malformed("not_ratable", Text("Only a 4×4 game of Pylos from its start can be rated."))
    if terms.invited and not history.game.duel:
        raise Malformed("bad_challenge", Text("A challenge is to a game for two."))
    return Room(
        room_id, history, players, visibility, now, host=host, terms=terms, start_ply=history.ply, clock=clock
    )


def is_standard(game: Game) -> bool:
    """Whether it counts for ratings and the ladder."""
    return game.duel and game.setup.size == 4 and not game.setup.handicap


def sit(
    room: Room, now: float, holder: str, name: str = "", seat: int | None = None, person: Person | None = None
) -> Room:
    """Asking again for a seat that one holds, or for any seat while holding one, changes nothing."""
    held = room.seats_of(holder)
    if held and (seat is None or seat in held):
        return room
    seat = free_seat(room, seat)
    _check_terms(room, person)
    player = (room.players[held[0]] if held else None) or player_for(room, holder, clean_name(name), person)
    return seated(replace(room, active_at=now), seat, player)


def player_for(room: Room, holder: str, name: str, person: Person | None) -> Player:
    if not person:
        return Player(name, (holder,))
    rating = seat_rating(person.rating or Rating()) if room.terms.rated else None
    return Player(
        name, tuple(dict.fromkeys((person.id, holder))), person=person.id, bot=person.bot, rating=rating
    )


def seat_rating(before: Rating, after: Rating | None = None) -> SeatRating:
    change = round(after.value) - round(before.value) if after else None
    return SeatRating(round(before.value), (after or before).is_provisional, change)


def _check_terms(room: Room, person: Person | None) -> None:
    invited = room.terms.invited
    if invited and any(room.players) and (not person or person.id != invited.person):
        raise Forbidden("not_invited", Text("This seat is kept for the person who was challenged."))
    if room.terms.rated and not person:
        raise Unidentified("no_person", Text("A seat in a rated game needs a person's token."))
    if room.terms.rated and person and room.seats_of(person.id):
        raise needs_two_people()


def needs_two_people() -> Conflict:
    return Conflict("same_person", Text("A rated game needs two different people."))


def leave(room: Room, now: float, holder: str | None) -> Room:
    seats = held_seats(room, holder)
    if room.status != "waiting":
        raise Conflict("too_late_to_leave", Text("A seat can be left only before the game starts."))
    if room.invited:
        raise Conflict("is_a_challenge", Text("A challenge can be withdrawn, but its seat can't be left."))
    players = tuple(None if seat in seats else player for seat, player in enumerate(room.players))
    passes = tuple(code for code in room.passes if not set(room.seats_of(code.grants)) & set(seats))
    return replace(room, players=players, passes=passes, host=room.host or holder)


def is_host(room: Room, holder: str | None) -> bool:
    """True on any of the host's devices. Where the host is not known, every player counts as one."""
    seats = room.seats_of(holder)
    if not room.host:
        return bool(seats)
    made_it = holder is not None and holder in (room.host, room.host_person)
    return made_it or bool(set(seats) & set(room.seats_of(room.host)))


def free_seat(room: Room, wanted: int | None) -> int:
    if wanted is not None and wanted not in range(room.game.seats):
        seats = ", ".join(map(str, range(room.game.seats)))
        raise Malformed("no_such_seat", Text("There is no such seat. Choose from: %(all)s.", all=seats))
    if room.ending:
        raise Conflict("game_over", Text("The game is over."))
    if not room.empty_seats:
        raise Conflict("seat_taken", Text("Somebody else took the last seat first, so you are watching."))
    if wanted is not None and room.players[wanted]:
        raise Conflict("seat_taken", Text("Somebody else took that seat first. Another is still free."))
    return room.empty_seats[0] if wanted is None else wanted


def seated(room: Room, seat: int, player: Player) -> Room:
    return replace(room, players=(*room.players[:seat], player, *room.players[seat + 1 :]))


def held_seats(room: Room, holder: str | None) -> tuple[int, ...]:
    seats = room.seats_of(holder)
    if not seats:
        raise Unidentified("no_seat", Text("You hold no seat in this room."))
    return seats


def check_member(room: Room, holder: str | None) -> None:
    """Refuse anybody but a player or the host."""
    if not is_host(room, holder):
        held_seats(room, holder)


def acting_seat(room: Room, seats: tuple[int, ...]) -> int:
    return room.turn if room.turn in seats else seats[0]


def why_not_playing(room: Room) -> Conflict | None:
    status = room.status
    if status == "waiting":
        return Conflict("not_started", Text("The game starts when every seat is taken."))
    if status == "finished":
        return Conflict("game_over", Text("The game is over."))
    return None


def check_playing(room: Room) -> None:
    if objection := why_not_playing(room):
        raise objection
