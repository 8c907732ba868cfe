from app.rules.family import game_of
from app.rules.game import Outcome, Reason
from app.tournaments.standings import standings
from app.tournaments.tournament import Bye, Conditions, Entrant, Match, Tournament

LIGHT, DRAW = Outcome(0, Reason.APEX), Outcome(None, Reason.AGREEMENT)


def table(format, players, games, byes=()):
    tournament = Tournament(
        "id",
        "",
        None,
        Conditions(format, game_of().setup),
        0,
        entrants=tuple(Entrant(name) for name in players),
        matches=tuple(Match(1, players.index(a), players.index(b), None, result) for a, b, result in games),
        byes=tuple(Bye(1, players.index(name)) for name in byes),
    )
    return [
        (place.rank, players[place.entrant], place.score, *place.tie_breaks)
        for place in standings(tournament)
    ]


def test_a_swiss_goes_by_buchholz_and_a_bye_beats_no_win():
    games = [("A", "B", LIGHT), ("C", "D", LIGHT), ("A", "E", DRAW), ("B", "C", LIGHT)]
    assert table("swiss", "ABCDE", games, byes="ED") == [
        (1, "A", 1.5, 2.5, 1.75, 1),
        (2, "E", 1.5, 2, 1.25, 0),
        (3, "B", 1, 2.5, 1, 1),
        (4, "C", 1, 2, 1, 1),
        (5, "D", 1, 1, 0, 0),
    ]


def test_a_round_robin_goes_by_the_direct_encounter():
    games = [(*pair, LIGHT) for pair in ("BA", "AC", "AD", "CB", "BD", "DC")]
    assert [row[:4] for row in table("round_robin", "ABCD", games)] == [
        (1, "B", 2, 1),
        (2, "A", 2, 0),
        (3, "D", 1, 1),
        (4, "C", 1, 0),
    ]


def test_those_who_are_level_on_everything_share_a_rank():
    games = [("A", "B", LIGHT), ("C", "D", LIGHT)]
    assert [row[0] for row in table("arena", "ABCD", games)] == [1, 1, 3, 3]
