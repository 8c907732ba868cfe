"""Runs a tournament: starts rounds, records results, pauses, and finishes."""

from collections.abc import Mapping
from dataclasses import replace

from app.refusals import Conflict, Malformed, NotFound
from app.rooms.endings import missed_first_move
from app.rooms.room import Room
from app.rooms.tokens import new_room_id
from app.rules.game import Outcome, Reason
from app.text import Text
from app.tournaments import entries
from app.tournaments.conditions import MAX_WAIT, rounds_for, validated
from app.tournaments.pairing import arena, round_robin, swiss
from app.tournaments.pairing.past import Pairings
from app.tournaments.tournament import Bye, Match, Tournament, check_not_over

DRAWN, VOID = Outcome(None, Reason.ADJUDICATED), Outcome(None, Reason.ABORTED)
_ALL_HAVE_MET = Text("Everybody who is here has already met.")
_NO_FULL_ROUND = Text("Those who are here can't all get a new opponent. Bring somebody back, or finish.")


def planned_rounds(tournament: Tournament) -> int:
    """Returns the total number of rounds, as far as it can be known now."""
    if tournament.is_over or tournament.is_an_arena:
        return tournament.round
    if tournament.conditions.format == "round_robin":
        return tournament.round + round_robin.rounds_left(tournament)
    if not _has_games_left(tournament):
        return tournament.round
    players = sum(entrant.is_participating for entrant in tournament.entrants)
    return max(tournament.round + 1, rounds_for(tournament.conditions, players))


def why_no_round(tournament: Tournament) -> Conflict | None:
    if tournament.is_over:
        return Conflict("tournament_over", Text("The tournament is over."))
    if tournament.paused_at is not None:
        return Conflict("paused", Text("The host has paused the tournament."))
    if tournament.running or (tournament.is_an_arena and tournament.round):
        return Conflict("games_on", Text("Games are still on."))
    if len(tournament.field) < 2:
        return Conflict("too_few_players", Text("A round needs at least two players."))
    if not (tournament.is_an_arena or _can_be_paired(tournament, tournament.field)):
        is_swiss = tournament.conditions.format == "swiss"
        return Conflict("no_pairing", _NO_FULL_ROUND if is_swiss else _ALL_HAVE_MET)
    return None


def _can_be_paired(tournament: Tournament, players: list[int]) -> bool:
    can_pair = swiss.can_pair if tournament.conditions.format == "swiss" else round_robin.can_pair
    return can_pair(tournament, players)


def _has_games_left(tournament: Tournament) -> bool:
    """Whether more games may come. A tournament waits for those who sit out, and for a second player."""
    if tournament.is_an_arena:
        return tournament.ends_at is not None or not tournament.round
    if tournament.conditions.format == "swiss" and tournament.round >= tournament.conditions.rounds:
        return False
    players = [number for number, entrant in enumerate(tournament.entrants) if entrant.is_participating]
    field = tournament.field
    possible_fields = (players, field, *(sorted((*field, one)) for one in players if one not in field))
    return len(players) < 2 or any(
        _can_be_paired(tournament, each) for each in possible_fields if len(each) > 1
    )


def start_round(tournament: Tournament, now: float, number: int) -> Tournament:
    """Starts round `number`. If that round has already begun, nothing changes."""
    if number <= tournament.round:
        return tournament
    if objection := why_no_round(tournament):
        raise objection
    if number > tournament.round + 1:
        raise Conflict("wrong_round", Text("The next round is number %(n)s.", n=tournament.round + 1))
    if not tournament.round:
        ends_at = now + 60 * tournament.conditions.minutes if tournament.is_an_arena else None
        tournament = replace(tournament, starters=tuple(tournament.field), ends_at=ends_at)
    if tournament.is_an_arena:
        return _with_round(tournament, arena.pair_round(tournament, now))
    return _with_round(
        tournament, (swiss if tournament.conditions.format == "swiss" else round_robin).pair_round(tournament)
    )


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
    if not tournament.is_an_arena:
        return start_round(tournament, now, tournament.round + 1)
    if tournament.ends_at is not None and now >= tournament.ends_at:
        return replace(tournament, ends_at=None)
    return _with_round(tournament, arena.pair_round(tournament, now))


def rescheduled(tournament: Tournament, now: float) -> Tournament:
    """Ends the tournament if no games are left, or else sets `next_round_at`. Call it after every change."""
    if tournament.is_over or not tournament.round:
        return tournament
    if not (tournament.running or _has_games_left(tournament)):
        is_early = tournament.conditions.format == "swiss" and tournament.round < tournament.conditions.rounds
        return replace(_finished(tournament), ran_out_of_pairings=is_early)
    if tournament.paused_at is not None:
        return tournament
    due: float | None = None
    if tournament.is_an_arena:
        due = arena.next_pairing_at(tournament) if tournament.ends_at is not None else None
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
    if tournament.conditions.format != "swiss":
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
