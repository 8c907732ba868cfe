"""The rooms in which a tournament's matches are played."""

from collections.abc import Mapping
from dataclasses import replace

from app.people.person import Person
from app.rooms import endings, pauses, seats
from app.rooms.room import ChatMessage, Player, Room
from app.rooms.terms import TournamentRef, for_a_tournament
from app.tournaments.tournament import Entrant, Match, Tournament
from pylos.rules.family import game_of
from pylos.rules.history import History


def name_in_a_room(entrant: Entrant) -> tuple[str, bool]:
    """Returns the name, and whether it is trusted."""
    is_withheld = entrant.state == "removed" or (entrant.is_suspect and not entrant.is_trusted)
    return "" if is_withheld else entrant.name, entrant.is_trusted


def _player(room: Room, entrant: Entrant, people: Mapping[str, Person]) -> Player:
    person = people.get(entrant.person or "")
    name, is_trusted = name_in_a_room(entrant)
    player = seats.player_for(room, person.id, name, person) if person else Player(name, ())
    return replace(player, is_trusted=is_trusted)


def room_for(tournament: Tournament, match: Match, now: float, people: Mapping[str, Person]) -> Room:
    assert match.room
    conditions, number = tournament.conditions, match.round if tournament.format.has_rounds else None
    ref = TournamentRef(tournament.id, tournament.name, number)
    terms = for_a_tournament(ref, conditions.rated, conditions.first_move, conditions.chat)
    history = History.of(game_of(*conditions.setup))
    room = seats.new_room(match.room, history, now, "unlisted", conditions.clock, terms=terms)
    players = tuple(_player(room, tournament.entrants[one], people) for one in match.pair)
    return replace(room, players=players)


def sync_room(
    room: Room, tournament: Tournament, match: Match, now: float, people: Mapping[str, Person]
) -> Room:
    """Applies the host's changes to a running room: a replaced player, a result, a pause or a resume."""
    if room.result:
        return room
    for seat, number in enumerate(match.pair):
        player, entrant = room.players[seat], tournament.entrants[number]
        if player and entrant.person and player.person != entrant.person:
            room = seats.seated(room, seat, _player(room, entrant, people))
    if match.result:
        return endings.end(room, now, match.result)
    return pauses.resume(room, now) if tournament.paused_at is None else pauses.pause(room, now)


def renamed(room: Room, now: float, seat: int, name: str, is_trusted: bool) -> Room:
    """Renames a seat's player. The seat of a player who deleted their profile stays nameless."""
    player = room.players[seat]
    if not (player and player.holders):
        return room
    return seats.seated(room, seat, replace(player, name=name, is_trusted=is_trusted))


def line_renamed(seat: int, name: str, line: ChatMessage) -> ChatMessage:
    return replace(line, name=name) if line.seat == seat else line
