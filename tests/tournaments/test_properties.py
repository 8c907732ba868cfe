"""Seeded tournaments, tidy and untidy, held against the rules of each format."""

import random
from collections import Counter
from itertools import combinations

import pytest

from app.people.person import Person
from app.tournaments import entries, rounds
from app.tournaments.pairing import arena, round_robin
from app.tournaments.pairing.matching import sorted_pair
from app.tournaments.standings import scores, standings
from app.tournaments.tournament import Conditions, Tournament
from pylos.rules.family import game_of
from pylos.rules.game import Outcome, Reason
from tests.slow import in_two_parts, slow

PLAYED = [Outcome(0, Reason.APEX), Outcome(1, Reason.APEX)] * 3 + [Outcome(None, Reason.AGREEMENT)]
FORFEITS = [Outcome(winner, Reason.NO_START) for winner in (0, 1, None)]


def joined(tournament):
    number = len(tournament.entrants)
    return entries.join(tournament, Person(f"person{number}"), f"P{number}")


def made(seed, players, format, **conditions):
    tournament = Tournament(
        str(seed), "", "host", Conditions(format, game_of().setup, **conditions), 0, code="X"
    )
    for _ in range(players):
        tournament = joined(tournament)
    return tournament


def disturbed(tournament, rng, now=0):
    number, event = rng.randrange(len(tournament.entrants)), rng.random()
    if event < 0.2:
        tournament = joined(tournament)
    elif event < 0.45:
        tournament = entries.sit_out(tournament, number, rng.choice(["paused", "left"]))
    elif event < 0.5:
        tournament = rounds.remove(tournament, now, number)
    else:
        tournament = entries.bring_back(tournament, number)
    return rounds.rescheduled(tournament, now)


def each_round(tournament, rng, untidy):
    """Gives the tournament before and after each round's start, and last of all twice at its end."""
    for _ in range(200):
        for _ in range(rng.randrange(3) if untidy else 0):
            tournament = tournament if tournament.is_over else disturbed(tournament, rng)
        if tournament.is_over:
            yield tournament, tournament
            return
        if rounds.why_no_round(tournament):
            assert untidy
            for number, entrant in enumerate(tournament.entrants):
                tournament = (
                    entries.bring_back(tournament, number) if entrant.is_participating else tournament
                )
            tournament = rounds.rescheduled(
                tournament if len(tournament.field) > 1 else joined(tournament), 0
            )
            continue
        before, tournament = tournament, rounds.start_round(tournament, 0, tournament.round + 1)
        assert rounds.start_round(tournament, 0, tournament.round) is tournament
        yield before, tournament
        results = {
            at: rng.choice(FORFEITS if untidy and rng.random() < 0.1 else PLAYED) for at in tournament.running
        }
        tournament = rounds.rescheduled(rounds.with_results(tournament, 0, results), 0)
        untidy = untidy and (tournament.round < 12 or None)
        if untidy is None:
            tournament = rounds.finish(tournament, 0, {})
    pytest.fail("it never ended")


def check_round(before, after, times=1):
    new, byes = after.matches[len(before.matches) :], after.byes[len(before.byes) :]
    seated = [one for match in new for one in match.pair] + [bye.entrant for bye in byes]
    assert new
    assert len(seated) == len(set(seated))
    assert set(seated) <= set(before.field)
    assert max(Counter(sorted_pair(*match.pair) for match in after.matches).values()) <= times
    had = Counter(bye.entrant for bye in before.byes)
    assert len(byes) <= 1
    for bye in byes:
        assert had[bye.entrant] == min(had[one] for one in before.field)
    return seated


def check_points(tournament):
    """Every point comes of a game or a Swiss's bye, so nobody gains by being away."""
    earned = Counter(bye.entrant for bye in tournament.byes if tournament.conditions.format == "swiss")
    for match in tournament.matches:
        if match.result.winner is not None:
            earned[match.pair[match.result.winner]] += 1
        elif match.result.reason in (Reason.AGREEMENT, Reason.ADJUDICATED):
            earned.update(dict.fromkeys(match.pair, 0.5))
    places = standings(tournament)
    assert all(place.score == earned[place.entrant] for place in places)
    assert [place.score for place in places] == sorted((place.score for place in places), reverse=True)


def lights(tournament):
    balance = Counter(match.light for match in tournament.matches)
    balance.subtract(match.dark for match in tournament.matches)
    return max(map(abs, balance.values()))


@pytest.mark.parametrize("seeds", in_two_parts(1200))
def test_a_tidy_swiss_reaches_no_dead_end_however_small(seeds):
    for seed in seeds:
        rng = random.Random(seed)
        players, asked = rng.randint(2, 12), rng.randint(1, 9)
        for before, after in each_round(made(seed, players, "swiss", rounds=asked), rng, untidy=False):
            if before is not after:
                assert len(check_round(before, after)) == players, seed
                assert lights(after) <= 2, seed
        assert after.round == after.format.rounds_for(after.conditions, players), seed
        check_points(after)


@pytest.mark.parametrize(
    ("players", "seeds"),
    [
        (23, range(4)),
        slow(23, range(4, 86)),
        *(slow(count, range(2000 // count)) for count in (24, 30, 101, 256)),
    ],
    ids=str,
)
def test_in_a_swiss_of_a_class_equal_scores_meet_with_even_colours(players, seeds):
    for seed in seeds:
        for before, after in each_round(made(seed, players, "swiss"), random.Random(seed), untidy=False):
            if before is not after:
                assert len(check_round(before, after)) == players
                points = scores(before)
                gaps = [
                    abs(points[one.light] - points[one.dark]) for one in after.matches[len(before.matches) :]
                ]
                # Each group of equal scores may have one left over, and a few more have already met.
                assert sum(gap > 0 for gap in gaps) <= len(set(points)) + (1 if before.round > 1 else -1), (
                    seed
                )
                assert lights(after) <= 2
                assert max(gaps) <= 2


@pytest.mark.parametrize("seeds", in_two_parts(1000))
def test_an_untidy_swiss_keeps_its_rules(seeds):
    for seed in seeds:
        rng = random.Random(seed)
        tournament = made(seed, rng.randint(2, 16), "swiss", rounds=rng.randint(1, 6))
        for before, after in each_round(tournament, rng, untidy=True):
            if before is not after:
                assert len(check_round(before, after)) == len(before.field), seed
        if after.ran_out_of_pairings:
            assert after.round < after.conditions.rounds
            assert not has_a_full_round(
                after, [at for at, one in enumerate(after.entrants) if one.is_participating]
            )
        check_points(after)


def has_a_full_round(tournament, players):
    """Tries every way to seat these players, with the bye for one of those who have had the fewest."""
    met, had = (
        {sorted_pair(*match.pair) for match in tournament.matches},
        Counter(bye.entrant for bye in tournament.byes),
    )

    def can_seat(left):
        return not left or any(
            (left[0], one) not in met and can_seat([x for x in left[1:] if x != one]) for one in left[1:]
        )

    if len(players) % 2 == 0:
        return can_seat(players)
    fewest = min(had[one] for one in players)
    return any(can_seat([one for one in players if one != bye]) for bye in players if had[bye] == fewest)


def after_a_round(tournament, rng):
    tournament = rounds.start_round(tournament, 0, tournament.round + 1)
    results = {at: rng.choice(PLAYED) for at in tournament.running}
    return rounds.rescheduled(rounds.with_results(tournament, 0, results), 0)


def test_when_one_of_five_withdraws_the_swiss_ends_before_anybody_is_idle():
    for seed in range(40):
        rng, tournament = random.Random(seed), made(seed, 5, "swiss", rounds=5)
        tournament = after_a_round(after_a_round(tournament, rng), rng)
        tournament = rounds.rescheduled(entries.sit_out(tournament, seed % 5, "left"), 0)
        while not tournament.is_over:
            tournament = after_a_round(tournament, rng)
            assert len(tournament.matches_of(tournament.round)) == 2
        assert tournament.ran_out_of_pairings
        assert not has_a_full_round(tournament, tournament.field)


@pytest.mark.parametrize("players", [5, 7, 21])
def test_whoever_won_by_a_forfeit_gets_the_bye_last(players):
    for seed in range(20):
        tournament = rounds.start_round(made(seed, players, "swiss", rounds=3), 0, 1)
        winner, absent = tournament.matches[0].pair
        results = dict.fromkeys(tournament.running, PLAYED[0]) | {0: FORFEITS[0]}
        tournament = entries.bring_back(rounds.with_results(tournament, 0, results), absent)
        # Those who lost a game leave, so that the winner by forfeit has a low score and missed no round.
        for match in tournament.matches[1:]:
            tournament = joined(entries.sit_out(tournament, match.dark, "left"))
        assert rounds.start_round(tournament, 0, 2).byes[1].entrant != winner


@pytest.mark.parametrize(("devices", "wooden"), [(4, 2), (4, 3), (3, 3), (24, 6), (31, 10)])
def test_wooden_players_meet_each_other_where_that_costs_nothing(devices, wooden):
    for seed in range(5):
        tournament = entries.add_a_list(made(seed, devices, "swiss"), [f"W{n}" for n in range(wooden)])
        matches = rounds.start_round(tournament, 0, 1).matches
        assert (
            sum((light < devices) != (dark < devices) for _, light, dark, *_ in matches)
            == devices * wooden % 2
        )


def test_a_latecomer_does_not_get_the_bye_for_their_low_score():
    for seed in range(50):
        tournament = rounds.start_round(made(seed, 6, "swiss"), 0, 1)
        tournament = rounds.with_results(tournament, 0, dict.fromkeys(range(3), PLAYED[-1]))
        assert rounds.start_round(joined(tournament), 0, 2).byes[0].entrant != 6


@pytest.mark.parametrize("double", [False, True])
@pytest.mark.parametrize("players", [*range(2, 13), slow(40)])
def test_in_a_tidy_round_robin_all_meet_in_the_fewest_rounds(players, double):
    for before, after in each_round(made(0, players, "round_robin", double=double), random.Random(0), False):
        if before is not after:
            assert len(check_round(before, after, 1 + double)) == players
            assert rounds.planned_rounds(after) == after.format.rounds_for(after.conditions, players)
    met = Counter(sorted_pair(*match.pair) for match in after.matches)
    assert met == dict.fromkeys(combinations(range(players), 2), 1 + double)
    assert lights(after) <= (0 if double else 1)


@pytest.mark.parametrize("seeds", in_two_parts(700))
def test_in_an_untidy_round_robin_all_who_stay_meet(seeds):
    for seed in seeds:
        rng = random.Random(seed)
        tournament = made(seed, rng.randint(2, 7), "round_robin", double=(double := rng.random() < 0.3))
        for before, after in each_round(tournament, rng, untidy=True):
            if before is not after:
                check_round(before, after, 1 + double)
        assert len({match.pair for match in after.matches}) == len(after.matches)
        if after.round < 12:
            met = Counter(sorted_pair(*match.pair) for match in after.matches)
            assert all(met[pair] == 1 + double for pair in combinations(after.field, 2)), seed
        check_points(after)


@pytest.mark.parametrize("seeds", in_two_parts(300))
def test_in_an_arena_no_two_wait_long_and_nobody_has_two_games(seeds):
    for seed in seeds:
        rng = random.Random(seed)
        tournament = rounds.rescheduled(
            rounds.start_round(made(seed, rng.randint(2, 14), "arena", minutes=3), 0, 1), 0
        )
        free_since = {}
        for now in range(1, 400, 2):
            if rng.random() < 0.1:
                tournament = disturbed(tournament, rng, now)
            ended = {
                at: rng.choice(PLAYED * 3 + FORFEITS) for at in tournament.running if rng.random() < 0.08
            }
            before = rounds.rescheduled(rounds.with_results(tournament, now, ended), now)
            tournament = rounds.rescheduled(rounds.run_due(before, now), now)
            new = tournament.matches[len(before.matches) :]
            assert bool(new) == (tournament.round > before.round)
            assert len(tournament.playing) == 2 * len(tournament.running)
            assert all(set(match.pair) <= set(before.field) for match in new)
            if now >= 180:
                assert not new
                if tournament.is_over:
                    break
                continue
            free_since = {
                one: free_since.get(one, now) for one in tournament.field if one not in tournament.playing
            }
            assert (
                sum(
                    now - since > arena.REST_SECONDS + arena.MAX_REPEAT_DELAY for since in free_since.values()
                )
                < 2
            ), seed
        assert tournament.is_over == (not tournament.running)
        assert not tournament.byes
        check_points(rounds.finish(tournament, now, {}))


@pytest.mark.parametrize("apart", [0, 1, 2, 2.9, 4, 5.9])
def test_four_who_finish_within_seconds_in_an_arena_change_opponents(apart):
    tournament = rounds.start_round(made(0, 4, "arena"), 0, 1)
    for at, now in enumerate((10, 10 + apart)):
        assert tournament.due_at is None or tournament.due_at > now
        tournament = rounds.rescheduled(rounds.with_results(tournament, now, {at: PLAYED[0]}), now)
    while len(tournament.matches) < 4:
        now = tournament.due_at
        tournament = rounds.rescheduled(rounds.run_due(tournament, now), now)
    assert len({sorted_pair(*match.pair) for match in tournament.matches}) == 4
    assert now <= 10 + apart + arena.REST_SECONDS


def fewest_possible(left):
    """Tries every schedule."""

    def fits(games, busy):
        if not games:
            return True
        free = (at for at, players in enumerate(busy) if players.isdisjoint(games[0]))
        return any(
            fits(games[1:], [*busy[:at], busy[at] | set(games[0]), *busy[at + 1 :]])
            for at in free
            if busy[at] or not at or busy[at - 1]
        )

    return next(count for count in range(20) if fits(sorted(left.elements()), [set()] * count))


@pytest.mark.parametrize("seeds", in_two_parts(300))
def test_after_somebody_sat_out_a_round_robin_takes_the_fewest_rounds_and_its_total_never_falls(seeds):
    def played(tournament):
        tournament = rounds.start_round(tournament, 0, tournament.round + 1)
        totals.append(rounds.planned_rounds(tournament))
        return rounds.rescheduled(
            rounds.with_results(tournament, 0, dict.fromkeys(tournament.running, PLAYED[0])), 0
        )

    for seed in seeds:
        rng, totals = random.Random(seed), []
        tournament = made(seed, players := rng.randint(4, 6), "round_robin")
        for _ in range(rng.randint(1, 2)):
            tournament = played(tournament)
        tournament = entries.sit_out(tournament, resting := rng.randrange(players), "paused")
        totals.append(rounds.planned_rounds(tournament))
        for _ in range(rng.randint(0, 2)):
            tournament = tournament if rounds.why_no_round(tournament) else played(tournament)
        tournament = entries.bring_back(tournament, resting)
        fewest = tournament.round + fewest_possible(round_robin.unplayed(tournament, tournament.field))
        while not tournament.is_over:
            tournament = played(tournament)
        assert (tournament.round, totals) == (fewest, sorted(totals)), seed
