"""Who may see and do what. Pages, JSON, sockets, pictures and downloads all start from its answers.

A view is handed a room or a tournament from which all that its viewer must not get has been taken.
docs/architecture.md has the table of viewers.
"""

from dataclasses import replace
from typing import Literal, NamedTuple, NewType

from app.people.obscenity import Words
from app.people.person import Blocks, Person, Relation
from app.refusals import Conflict, Forbidden
from app.rooms import chat
from app.rooms.room import ChatMessage, Player, Room
from app.tournaments.tournament import Tournament
from pylos.refusals import Malformed
from pylos.text import Text

BANNED = Text(
    "The host of this site has banned you from the lobby, “Play now”, chat and challenges. "
    "You can still play the computer, or a friend by link."
)

Shown = NewType("Shown", Room)
"""A room as one kind of viewer may see it. Only `shown` makes one, and no name is drawn from any other."""


class Viewer(NamedTuple):
    words: Words
    holder: str | None = None
    """Their person's id, or the hash of a seat's token."""
    person: Person | None = None
    blocks: Blocks = Blocks()
    is_a_program: bool = False

    @property
    def is_banned(self) -> bool:
        return self.person is not None and self.person.is_banned


class Sight(NamedTuple):
    """What a viewer is to one room. Most of a crowd has the same, and so shares one rendering."""

    kind: Literal["member", "guest", "stranger"]
    words: Words
    seats: tuple[int, ...] = ()
    is_challenged: bool = False
    supervises: bool = False
    """Whether they are the host of the room's tournament."""
    unnamed: frozenset[str] = frozenset()
    """The players whose names a block hides."""
    muted: frozenset[str] = frozenset()
    """The speakers whose lines a block hides."""
    is_a_program: bool = False


# What is shown of a room


def sight_of(viewer: Viewer, room: Room, supervises: bool = False) -> Sight:
    members, seats = room.members, room.seats_of(viewer.holder)
    # No pupil escapes the teacher by blocking them.
    avoided = frozenset() if supervises and not seats else viewer.blocks.avoided
    is_member, invited = supervises or viewer.holder in members, room.terms.invited
    # In a tournament, a name that a block hid would tell which pupil that person is.
    hidden = viewer.blocks.made if is_member else avoided
    unnamed = frozenset() if room.terms.tournament else hidden & members
    is_a_stranger = room.is_listed or room.was_listed or viewer.is_banned or unnamed
    return Sight(
        "member" if is_member else "stranger" if is_a_stranger else "guest",
        viewer.words,
        seats,
        invited is not None and invited.person == viewer.holder,
        supervises,
        unnamed,
        avoided and avoided.intersection(line.person for line in room.chat),
        viewer.is_a_program,
    )


def seen_by(viewer: Viewer, room: Room, supervises: bool = False) -> Shown:
    return shown(room, sight_of(viewer, room, supervises))


def shown(room: Room, sight: Sight) -> Shown:
    players = tuple([each and _player(room, sight, seat, each) for seat, each in enumerate(room.players)])
    terms, lines = room.terms, room.chat and tuple(_own_chat(room, sight))
    if (invited := terms.invited) and not sight.is_challenged:
        name = "" if invited.person in sight.unnamed else _name(room, sight, invited.name)
        terms = terms if name == invited.name else replace(terms, invited=replace(invited, name=name))
    if sight.kind == "stranger" and room.previous_id:
        room = replace(room, previous_id=None)
    if sight.kind == "stranger" and room.rematch_id and not room.rematch_is_listed:
        room = replace(room, rematch_id=None, offer=None)
    if (players, terms, lines) == (room.players, room.terms, room.chat):
        return Shown(room)
    return Shown(replace(room, players=players, terms=terms, chat=lines))


def in_public(words: Words, room: Room) -> Shown:
    """Show a room for a link's preview, a picture or an embed, which may end up anywhere."""
    seen = shown(room, Sight("stranger", words))
    if not (tournament := seen.terms.tournament):
        return seen
    players = tuple(each and replace(each, name="") for each in seen.players)
    terms = replace(seen.terms, tournament=replace(tournament, name=words.shown(tournament.name)))
    return Shown(replace(seen, players=players, terms=terms))


def may_follow(sight: Sight, later: Room) -> bool:
    """Whether a room's link leads them on to a later game of its series."""
    return sight.kind != "stranger" or later.is_listed


def _player(room: Room, sight: Sight, seat: int, player: Player) -> Player:
    if seat in sight.seats or sight.supervises:
        return player
    name = player.name if player.is_trusted else _name(room, sight, player.name)
    name = "" if player.person in sight.unnamed else name
    # Only a member's page leads to a player's own. A program gets the id, which gives only what is public.
    gets_the_id = room.terms.public_names and (sight.kind == "member" or sight.is_a_program or player.bot)
    person = player.person if gets_the_id else None
    return (
        player
        if (name, person) == (player.name, player.person)
        else replace(player, name=name, person=person)
    )


def _name(room: Room, sight: Sight, name: str) -> str:
    is_among_friends = not (
        sight.kind == "stranger" or room.is_listed or room.terms.strangers or room.terms.tournament
    )
    return name if is_among_friends or sight.supervises else sight.words.shown(name)


# Chat


def _own_chat(room: Room, sight: Sight) -> list[ChatMessage]:
    if not (sight.seats or sight.supervises):
        return [] if sight.is_challenged else spectators_chat(room, sight, has_asked=True)
    held = held_back(room, sight)
    return [
        line if name == line.name else replace(line, name=name)
        for line in chat.of_players(room)
        if line.person not in sight.muted and line not in held
        for name in [line.name if _is_known(room, sight, line) else _name(room, sight, line.name)]
    ]


def _is_known(room: Room, sight: Sight, line: ChatMessage) -> bool:
    player = None if line.seat is None else room.players[line.seat]
    return line.seat in sight.seats or bool(player and player.is_trusted)


def wants_only_phrases(room: Room, seats: tuple[int, ...]) -> bool:
    own = room.players[seats[0]] if seats else None
    return bool(room.terms.strangers and own and not own.allows_chat)


def held_back(room: Room, sight: Sight) -> list[ChatMessage]:
    """List the free text of an opponent who is a stranger. A program asks for it by reading the chat."""
    if sight.is_a_program or not wants_only_phrases(room, sight.seats):
        return []
    theirs = (line for line in chat.of_players(room) if line.seat not in sight.seats)
    return [line for line in theirs if line.text not in chat.PHRASES and line.person not in sight.muted]


def spectators_chat(room: Room, sight: Sight, has_asked: bool) -> list[ChatMessage]:
    """Until they ask, a player gets only the set phrases, and no name either, since that is free text too."""
    lines = [line for line in readable(room, sight) if line.seat is None and line.person not in sight.muted]
    if not has_asked:
        return [replace(line, name="") for line in lines if line.text in chat.PHRASES]
    return [replace(line, name="") if sight.words.shown(line.name) != line.name else line for line in lines]


def readable(room: Room, sight: Sight) -> list[ChatMessage]:
    """List all that they could read by asking or by unblocking, which is also what they may report."""
    hears_players = sight.seats or sight.supervises
    # Spectators could give advice, so players hear them only when the game is over.
    hears_spectators = room.terms.public_chat and not (sight.seats and not room.result)
    return [line for line in room.chat if (hears_spectators if line.seat is None else hears_players)]


def check_has_a_chat(room: Room, sight: Sight) -> None:
    if not (room.terms.public_chat or sight.seats or sight.supervises):
        raise _closed_chat()


def check_may_hear_spectators(room: Room, sight: Sight) -> None:
    if sight.seats and not room.result:
        raise Conflict("not_finished", Text("You can read the spectators' chat once the game is over."))


def check_may_write(viewer: Viewer, room: Room) -> None:
    check_not_banned(viewer)
    if not (room.terms.public_chat or room.seats_of(viewer.holder)):
        raise _closed_chat()
    if is_kept_apart(viewer, room):
        raise _not_welcome()


def _closed_chat() -> Forbidden:
    return Forbidden("closed_chat", Text("A tournament game's chat is for its two players."))


def _not_welcome() -> Forbidden:
    return Forbidden("not_welcome", Text("You can't chat or offer a rematch here."))


# Playing


def check_not_banned(who: Viewer | Person) -> None:
    if who.is_banned:
        raise Forbidden("banned", BANNED)


def is_kept_apart(viewer: Viewer, room: Room) -> bool:
    """Whether there is a block, either way, between them and somebody in the room."""
    return any(viewer.blocks) and not viewer.blocks.avoided.isdisjoint(room.members)


def has_blocked_somebody_in(viewer: Viewer, room: Room) -> bool:
    """They may still sit down, but must know it first, since the block hides the name."""
    return not viewer.blocks.made.isdisjoint(room.members)


def finds_in_the_lobby(viewer: Viewer, room: Room) -> bool:
    return room.is_listed and not (viewer.is_banned or is_kept_apart(viewer, room))


def _reaches_strangers(room: Room) -> bool:
    return room.is_listed or room.terms.strangers or bool(room.invited)


def check_may_open(viewer: Viewer, room: Room) -> None:
    if _reaches_strangers(room):
        check_not_banned(viewer)


def check_may_sit(viewer: Viewer, room: Room) -> None:
    if not viewer.blocks.received.isdisjoint(room.members):
        raise Forbidden("not_invited", Text("You can't sit in this room."))
    if room.terms.strangers or room.visibility == "open" or room.invited:
        check_not_banned(viewer)


def check_may_play_again(player: Viewer, room: Room) -> None:
    """A rematch needs every player, so this is asked of each. The refusal doesn't say whom it is about."""
    if is_kept_apart(player, room) or (player.is_banned and _reaches_strangers(room)):
        raise _not_welcome()


def may_delete(holder: str | None, room: Room) -> bool:
    return room.terms.imported and holder is not None and holder == room.host_person


# People


def check_name(viewer: Viewer, name: str) -> None:
    """Somebody else who had the name before the host reset it keeps it."""
    if viewer.words.was_reset(name) and not (viewer.person and viewer.person.name == name):
        raise Malformed("name_reset", Text("The host of this site has removed that name. Choose another."))


def person_seen_by(viewer: Viewer, person: Person) -> Person:
    """After a ban or a block, a new name would be one more way to write to somebody."""
    if person.id == viewer.holder:
        return person
    is_hidden = person.is_banned or person.id in viewer.blocks.avoided
    return replace(person, name="" if is_hidden else viewer.words.shown(person.name))


def may_see_listed_games(viewer: Viewer, person: Person) -> bool:
    return not (viewer.is_banned or person.id in viewer.blocks.avoided)


def accepts_challenges(person: Person, relation: Relation) -> bool:
    """Whether this person accepts the challenger. To the challenger, a block looks like being a stranger."""
    is_welcome = person.bot or person.open_to_all or relation.tally is not None
    return is_welcome and not (relation.blocks or relation.is_blocked or person.is_banned)


# Tournaments


def is_suspect(viewer: Viewer, tournament: Tournament) -> bool:
    """Whether a name under which they join could be a way around a ban or a block."""
    return viewer.is_banned or any(map(tournament.includes, viewer.blocks.received))


def doubtful_names(words: Words, tournament: Tournament) -> frozenset[int]:
    """Find the entrants whose names wait for the host to allow them."""
    return frozenset(
        number
        for number, each in enumerate(tournament.entrants)
        if each.name and not each.is_trusted and (each.is_suspect or words.hides(each.name))
    )


def hidden_names(viewer: Viewer, tournament: Tournament) -> frozenset[int]:
    is_host = tournament.is_hosted_by(viewer.holder)
    return frozenset() if is_host else doubtful_names(viewer.words, tournament)


def tournament_without(tournament: Tournament, hidden: frozenset[int]) -> Tournament:
    entrants = (
        replace(each, name="") if at in hidden else each for at, each in enumerate(tournament.entrants)
    )
    return replace(tournament, entrants=tuple(entrants)) if hidden else tournament


def tournament_seen_by(viewer: Viewer, tournament: Tournament) -> Tournament:
    hidden = hidden_names(viewer, tournament) - {tournament.number_of(viewer.holder)}
    return tournament_without(tournament, hidden)


def known_entrants(viewer: Viewer, tournament: Tournament) -> dict[int, str]:
    """Map entrants to the people behind them, as far as the viewer may know those."""
    if tournament.is_hosted_by(viewer.holder):
        return {number: each.person for number, each in enumerate(tournament.entrants) if each.person}
    own = tournament.number_of(viewer.holder)
    return {own: viewer.holder} if viewer.holder and own is not None else {}


def may_block_in(viewer: Viewer, tournament: Tournament) -> bool:
    """No pupil can reach an outsider, who would only learn from a block which person that pupil is."""
    return tournament.includes(viewer.holder)
