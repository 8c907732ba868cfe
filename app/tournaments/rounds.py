"""Runs a tournament: starts rounds, records results, pauses, and finishes."""

from collections.abc import Mapping
from dataclasses import replace

from app.refusals import Conflict, NotFound
from app.rooms.endings import missed_first_move
from app.rooms.room import Room
from app.rooms.tokens import new_room_id
from app.tournaments import entries
from app.tournaments.conditions import MAX_WAIT, validated
from app.tournaments.pairing.past import Pairings
from app.tournaments.tournament import Bye, Match, Tournament, check_not_over
from pylos.refusals import Malformed
from pylos.rules.game import Outcome, Reason
from pylos.text import Text

DRAWN, VOID = Outcome(None, Reason.ADJUDICATED), Outcome(None, Reason.ABORTED)


def planned_rounds(tournament: Tournament) -> int:
    return tournament.round if tournament.is_over else tournament.format.planned_rounds(tournament)


def why_no_round(tournament: Tournament) -> Conflict | None:
    if tournament.is_over:
        return Conflict("tournament_over", Text("The tournament is over."))
    if tournament.paused_at is not None:
        return Conflict("paused", Text("The host has paused the tournament."))
    if tournament.running or (tournament.round and not tournament.format.has_rounds):
        return Conflict("games_on", Text("Games are still on."))
    if len(tournament.field) < 2:
        return Conflict("too_few_players", Text("A round needs at least two players."))
    if tournament.format.can_pair(tournament, tournament.field):
        return None
    if tournament.format.setting == "rounds" and tournament.round >= tournament.conditions.rounds:
        return Conflict("no_pairing", Text("All the rounds have been played."))
    return Conflict("no_pairing", tournament.format.why_no_pairing)


def start_round(tournament: Tournament, now: float, number: int) -> Tournament:
    """Starts round `number`. If that round has already begun, nothing changes."""
    if number <= tournament.round:
        return tournament
    if objection := why_no_round(tournament):
        raise objection
    if number > tournament.round + 1:
        raise Conflict("wrong_round", Text("The next round is number %(n)s.", n=tournament.round + 1))
    if not tournament.round:
        seconds = tournament.format.seconds_of_pairing(tournament.conditions)
        tournament = replace(tournament, starters=tuple(tournament.field), ends_at=seconds and now + seconds)
    return _with_round(tournament, tournament.format.pair(tournament, now))


def _with_round(tournament: Tournament, pairings: Pairings) -> Tournament:
    number, entrants = tournament.round + 1, tournament.entrants
    matches = [
        Match(
            number, light, dark, new_room_id() if entrants[light].person and entrants[dark].person else None
        )
        for light, dark in pairings.pairs
    ]
    return replace(
        tournament,
        round=number,
        matches=(*tournament.matches, *matches),
        byes=tournament.byes if pairings.bye is None else (*tournament.byes, Bye(number, pairings.bye)),
        spare_rounds=pairings.spare_rounds,
        next_round_at=None,
    )


def run_due(tournament: Tournament, now: float) -> Tournament:
    """Does what is due by `now`: starts the next round, or pairs an arena's players, or stops its pairing."""
    if tournament.due_at is None or now < tournament.due_at:
        return tournament
    if tournament.format.has_rounds:
        return start_round(tournament, now, tournament.round + 1)
    if tournament.ends_at is not None and now >= tournament.ends_at:
        return replace(tournament, ends_at=None)
    return _with_round(tournament, tournament.format.pair(tournament, now))


def rescheduled(tournament: Tournament, now: float) -> Tournament:
    """Ends the tournament if no games are left, or else sets `next_round_at`. Call it after every change."""
    if tournament.is_over or not tournament.round:
        return tournament
    format, is_held_open = tournament.format, tournament.reopened_in == tournament.round
    if not (tournament.running or is_held_open or format.has_games_left(tournament)):
        return replace(_finished(tournament), ran_out_of_pairings=format.ends_early(tournament))
    if tournament.paused_at is not None:
        return tournament
    due: float | None = None
    if not format.has_rounds:
        due = format.next_pairing_at(tournament)
    elif tournament.between_rounds is not None and not why_no_round(tournament):
        due = tournament.next_round_at or now + tournament.between_rounds
    return tournament if due == tournament.next_round_at else replace(tournament, next_round_at=due)


def with_results(tournament: Tournament, now: float, results: Mapping[int, Outcome]) -> Tournament:
    """Records results by match number, replacing earlier ones. Whoever failed to start is marked absent."""
    matches = list(tournament.matches)
    for number, result in results.items():
        match = tournament.match(number)
        matches[number] = match._replace(result=result, ended_at=match.ended_at or now)
        if result.reason == Reason.NO_START:
            for seat, entrant in enumerate(match.pair):
                if seat != result.winner and tournament.entrants[entrant].state == "in":
                    tournament = entries.update_entrant(tournament, entrant, state="absent")
    return replace(tournament, matches=tuple(matches)) if results else tournament


def result_if_stopped(room: Room) -> Outcome:
    return DRAWN if room.all_have_moved else missed_first_move(room)


def end_round(tournament: Tournament, now: float, number: int, rooms: Mapping[str, Room]) -> Tournament:
    """Ends a round's running games. A wooden board gives no points until the host enters its result."""
    running = {at: tournament.matches[at] for at in tournament.running}
    results = {
        at: result_if_stopped(room) if (room := rooms.get(match.room or "")) else VOID
        for at, match in running.items()
        if match.round <= number
    }
    return with_results(tournament, now, results)


def finish(tournament: Tournament, now: float, rooms: Mapping[str, Room]) -> Tournament:
    return (
        tournament if tournament.is_over else _finished(end_round(tournament, now, tournament.round, rooms))
    )


def _finished(tournament: Tournament) -> Tournament:
    ended = replace(tournament, is_over=True, code=None, place_codes=(), spare_rounds=())
    return replace(ended, paused_at=None, ends_at=None, next_round_at=None)


def leave(tournament: Tournament, now: float, number: int) -> Tournament:
    if (left := entries.sit_out(tournament, number, "left")) is tournament:
        return tournament
    after = rescheduled(left, now)
    return replace(after, ended_by_leaver=number) if after.is_over else after


def may_reopen(tournament: Tournament) -> bool:
    return tournament.is_over and tournament.round > 0 and tournament.format.has_rounds


def reopen(tournament: Tournament) -> Tournament:
    if not tournament.is_over:
        return tournament
    if not may_reopen(tournament):
        raise Conflict("tournament_over", Text("The tournament is over."))
    reopened = replace(tournament, is_over=False, ran_out_of_pairings=False, ended_by_leaver=None)
    return replace(reopened, settled=None, reopened_in=tournament.round)


def may_undo_leaving(tournament: Tournament, number: int) -> bool:
    is_theirs = tournament.ended_by_leaver == number and tournament.entrants[number].state == "left"
    return is_theirs and may_reopen(tournament) and not tournament.next_id


def remove(tournament: Tournament, now: float, number: int) -> Tournament:
    """Removes an entrant. If they are playing, their opponent wins the game."""
    tournament = entries.update_entrant(tournament, number, state="removed")
    if (at := tournament.playing.get(number)) is None:
        return tournament
    winner = 1 - tournament.matches[at].pair.index(number)
    return with_results(tournament, now, {at: Outcome(winner, Reason.ADJUDICATED)})


def pause(tournament: Tournament, now: float) -> Tournament:
    check_not_over(tournament)
    if not tournament.round:
        raise Conflict("not_started", Text("The tournament has not begun."))
    return tournament if tournament.paused_at is not None else replace(tournament, paused_at=now)


def resume(tournament: Tournament, now: float) -> Tournament:
    if tournament.paused_at is None:
        return tournament
    lost = now - tournament.paused_at
    return replace(
        tournament,
        paused_at=None,
        ends_at=tournament.ends_at and tournament.ends_at + lost,
        next_round_at=tournament.next_round_at and tournament.next_round_at + lost,
    )


def set_rounds(tournament: Tournament, count: int) -> Tournament:
    """Gives a Swiss more rounds or fewer. Those that have begun stay."""
    if tournament.format.setting != "rounds":
        raise Conflict("not_a_swiss", Text("Only a Swiss has a number of rounds to change."))
    conditions = validated(replace(tournament.conditions, rounds=count))
    if conditions == tournament.conditions:
        return tournament
    check_not_over(tournament)
    if count < tournament.round:
        raise Conflict("round_begun", Text("Round %(n)s has already begun.", n=tournament.round))
    return replace(tournament, conditions=conditions)


def count_bye(tournament: Tournament, number: int, counts: bool) -> Tournament:
    """Takes back the point for the bye of round `number`, or gives it again."""
    if number not in dict(tournament.byes) or not replace(tournament, void_byes=()).bye_points(number):
        raise NotFound("no_such_bye", Text("That round has no bye that is worth a point."))
    void = tuple(sorted({*tournament.void_byes} - {number} if counts else {*tournament.void_byes, number}))
    return tournament if void == tournament.void_byes else replace(tournament, void_byes=void)


def set_auto_start(tournament: Tournament, seconds: float | None) -> Tournament:
    """Makes each round start `seconds` after the previous one ends. `None` leaves starting to the host."""
    if seconds is not None and not 0 <= seconds <= MAX_WAIT:
        raise Malformed("bad_break", Text("The break between rounds is from 0 to %(n)s seconds.", n=MAX_WAIT))
    if seconds == tournament.between_rounds:
        return tournament
    return replace(tournament, between_rounds=seconds, next_round_at=None)
