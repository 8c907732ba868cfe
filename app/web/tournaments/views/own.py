"""The parts of a tournament's page that are for one viewer: their own place, and the host's controls."""

from typing import NamedTuple

from markupsafe import Markup

from app.live.tournament_feeds import Boards
from app.tournaments import invitations, rounds
from app.tournaments.entries import REMOVED
from app.tournaments.formats import MAX_ROUNDS
from app.tournaments.tournament import Bye, Tournament
from app.web.http.rendering import fragment
from app.web.room.tournament_role import plays_elsewhere
from app.web.tournaments.views.rows import PlayerRow, game_row
from app.web.tournaments.views.words import name_of
from pylos.text import Text

MAX_AWAITED = 12


class OwnPlace(NamedTuple):
    tournament: str
    may_join: bool = False
    is_host: bool = False
    words: Text | None = None
    number: int | None = None
    name: Text | None = None
    standing: Text | None = None
    room: str | None = None
    state: str | None = None
    """It is `None` once the tournament is over."""
    next_id: str | None = None
    """The tournament that this player is invited to next."""
    is_name_hidden: bool = False
    to_pick: tuple[tuple[int, str], ...] = ()
    """The numbers and names of those who are invited and not yet here."""
    may_unpick: bool = False


def awaited_part(language: str, boards: Boards) -> Markup:
    """List those who have used a quarter of their time for a first move, so that the host can call them."""
    tournament, now, late = boards.tournament, boards.now, []
    for match in (tournament.matches[number] for number in tournament.running):
        room = boards.rooms.get(match.room or "")
        if room and (due := room.first_move_due) and due - now < 0.75 * tournament.conditions.first_move:
            late.append((name_of(tournament.entrants[match.pair[room.turn]]), due))
    return fragment(language, "tournaments/awaited.html", players=tuple(late[:MAX_AWAITED]))


def own_place(tournament: Tournament, person: str | None, rows: dict[int, PlayerRow]) -> OwnPlace:
    number, is_host = tournament.number_of(person), tournament.is_hosted_by(person)
    to_pick = _to_pick(tournament, person)
    if number is None:
        if tournament.is_over:
            return OwnPlace(tournament.id)
        # Without this notice, a tablet that wakes would only offer to join, and its pupil would be in twice.
        lost = tournament.former_entrant(person)
        words = plays_elsewhere(name_of(lost)) if lost else None
        if tournament.code or is_host:
            return OwnPlace(tournament.id, may_join=True, is_host=is_host, words=words, to_pick=to_pick)
        return OwnPlace(tournament.id, words=words or Text("Entries are closed. You can stay and watch."))
    entrant, at, row = tournament.entrants[number], tournament.playing.get(number), rows.get(number)
    if entrant.state == "removed":
        return OwnPlace(tournament.id, words=REMOVED)
    standing = None
    if row and tournament.round and not entrant.is_awaited:
        standing = Text("Place %(rank)s · Points: %(score)s", rank=row.rank, score=row.score)
    return OwnPlace(
        tournament.id,
        words=_what_next(tournament, number),
        number=number,
        name=name_of(entrant),
        standing=standing,
        room=None if at is None else tournament.matches[at].room,
        state=None
        if tournament.is_over and not rounds.may_undo_leaving(tournament, number)
        else entrant.state,
        to_pick=to_pick,
        may_unpick=invitations.may_unpick(tournament, number),
        next_id=None if is_host else tournament.next_id,
    )


def _to_pick(tournament: Tournament, person: str | None) -> tuple[tuple[int, str], ...]:
    if not (tournament.previous_id and invitations.is_free_to_pick(tournament, person)) or tournament.is_over:
        return ()
    own = tournament.number_of(person)
    awaited = (
        (at, each.name) for at, each in enumerate(tournament.entrants) if each.is_awaited and each.name
    )
    return tuple(sorted((each for each in awaited if each[0] != own), key=lambda each: each[1].casefold()))


def _what_next(tournament: Tournament, number: int) -> Text:
    if rounds.may_undo_leaving(tournament, number):
        return Text("The tournament ended when you left. If you come back, it goes on.")
    if tournament.is_over:
        return Text("The tournament is over. Thank you for playing.")
    if (at := tournament.playing.get(number)) is not None:
        game = game_row(tournament, at)
        seat = game.entrants.index(number)
        values = {"colour": (Text("Light"), Text("Dark"))[seat], "name": game.names[1 - seat]}
        if game.room:
            return Text("You play %(colour)s against %(name)s.", **values)
        return Text(
            "You play %(colour)s against %(name)s on wooden board %(n)s. Tell the host the result.",
            n=game.label,
            **values,
        )
    if out := _SITTING_OUT.get(tournament.entrants[number].state):
        return out
    if not tournament.round:
        return Text("You are in. Your game opens here by itself when the host starts.")
    if tournament.running and Bye(tournament.round, number) in tournament.byes:
        if tournament.bye_points(tournament.round):
            return Text("You have a bye this round, which is worth a point.")
        return Text("You have no game this round.")
    if tournament.ends_at is not None:
        return Text("Your next game opens here as soon as somebody is free.")
    if rounds.planned_rounds(tournament) == tournament.round:
        return Text("You have no more games. The last ones are being finished.")
    return Text("Your next game opens here by itself.")


_SITTING_OUT = {
    "paused": Text("You are sitting out, and get no games or points until you come back."),
    "absent": Text("You missed a first move, so you sit out until you come back."),
    "invited": Text("The host has invited you to play again."),
    "declined": Text("You sit this one out. You are invited again next time."),
    "left": Text("You have left the tournament."),
}


def _other_lengths(tournament: Tournament) -> tuple[int | None, int | None]:
    """Return a running Swiss's length with one round more and with one fewer, where that is possible."""
    if tournament.format.setting != "rounds" or tournament.status != "playing":
        return None, None
    planned = rounds.planned_rounds(tournament)
    may_gain = (
        planned < MAX_ROUNDS and rounds.planned_rounds(rounds.set_rounds(tournament, planned + 1)) > planned
    )
    # Between rounds, losing the last one would finish the tournament without asking.
    may_lose = planned - 1 >= tournament.round + (not tournament.running)
    return planned + 1 if may_gain else None, planned - 1 if may_lose else None


def controls_part(language: str, tournament: Tournament) -> Markup:
    objection, (more, fewer) = rounds.why_no_round(tournament), _other_lengths(tournament)
    removed = ((number, each) for number, each in enumerate(tournament.entrants) if each.state == "removed")
    return fragment(
        language,
        "tournaments/controls.html",
        tournament=tournament.id,
        round=tournament.round,
        status=tournament.status,
        is_an_arena=not tournament.format.has_rounds,
        why_no_round=objection.text if objection else None,
        is_running=bool(tournament.running),
        is_paused=tournament.paused_at is not None,
        is_open=tournament.code is not None,
        is_automatic=tournament.between_rounds is not None,
        invited=sum(entrant.state == "invited" for entrant in tournament.entrants),
        may_reopen=rounds.may_reopen(tournament),
        more_rounds=more,
        fewer_rounds=fewer,
        to_enter=sum(not tournament.matches[number].room for number in tournament.running),
        removed=tuple((number, name_of(entrant, to_the_host=True)) for number, entrant in removed),
    )
