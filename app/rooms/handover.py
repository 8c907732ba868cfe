"""What happens to a holder's part in a room when they are merged into another person, or forgotten."""

from dataclasses import replace

from app.rooms.room import ChatMessage, Player, Room
from app.rooms.terms import Invited
from pylos.rules.game import Outcome, Reason


def is_between(room: Room, one: str, other: str) -> bool:
    """Whether it is a game or a challenge of these two people and nobody else."""
    invited = [room.terms.invited.person] if room.terms.invited else []
    return room.game.duel and {*room.people, *invited} == {one, other}


def transferred(room: Room, holder: str, target: str) -> Room:
    def swapped(whose: str) -> str:
        return target if whose == holder else whose

    players = tuple(
        player
        and replace(
            player,
            holders=tuple(dict.fromkeys(map(swapped, player.holders))),
            person=player.person and swapped(player.person),
        )
        for player in room.players
    )
    invited = room.terms.invited and replace(room.terms.invited, person=swapped(room.terms.invited.person))
    if is_between(room, holder, target):
        ending = Outcome(None, Reason.ABORTED) if room.invited else room.ending
        room = replace(room, against_oneself=True, ending=ending, offer=None)
    room = replace(
        room,
        players=players,
        host=room.host and swapped(room.host),
        host_person=room.host_person and swapped(room.host_person),
        passes=tuple(code._replace(grants=swapped(code.grants)) for code in room.passes),
        terms=replace(room.terms, invited=invited),
    )
    if len(room.seats_of(target)) < 2 or room.result:
        return room
    unrated = tuple(player and replace(player, rating=None) for player in players)
    return replace(room, players=unrated, terms=replace(room.terms, rated=False))


def unnamed(room: Room, person: str | None, name: str | None = None) -> Room:
    """Take a person's names off their seats and challenge, or only `name`. The result is a new object."""

    def is_theirs(each: Player | Invited) -> bool:
        return each.person == person if name is None else each.name == name and each.person in (None, person)

    players = tuple(replace(each, name="") if each and is_theirs(each) else each for each in room.players)
    if (invited := room.terms.invited) and is_theirs(invited):
        room = replace(room, terms=replace(room.terms, invited=replace(invited, name="")))
    return replace(room, players=players)


def erased(room: Room, holder: str) -> Room:
    """Keep the game, with a nameless seat that nobody holds. A game that they imported loses every name."""
    hosts = holder in (room.host, room.host_person)

    def without(player: Player) -> Player:
        if player.person == holder or (hosts and room.terms.imported):
            return Player("", (), player.score)
        return replace(player, holders=tuple(kept for kept in player.holders if kept != holder))

    players = tuple(player and without(player) for player in room.players)
    left = {kept for player in players if player for kept in player.holders}
    is_theirs, invited = holder in room.people, room.terms.invited
    return replace(
        room,
        players=players,
        host=None if hosts else room.host,
        host_person=None if hosts else room.host_person,
        passes=tuple(code for code in room.passes if code.grants in left),
        terms=replace(room.terms, invited=None if invited and invited.person == holder else invited),
        offer=None if is_theirs else room.offer,
    )


def line_handed_over(person: str, target: str | None, line: ChatMessage) -> ChatMessage | None:
    if line.person != person:
        return line
    return replace(line, person=target) if target else None
