from dataclasses import replace

from app.tournaments.standings import standings
from app.tournaments.tournament import Bye, Conditions, Entrant, Match, Tournament
from pylos.rules.family import game_of
from pylos.rules.game import Outcome, Reason

RESULTS = {
    ">": Outcome(0, Reason.APEX),
    "=": Outcome(None, Reason.AGREEMENT),
    "+": Outcome(0, Reason.NO_START),
    "-": Outcome(None, Reason.NO_START),
}


def played(format, players, *rounds):
    """Each round is text such as "A>B C=D E": a win, a draw and a bye. `+` and `-` are forfeits."""
    entries = [(number, each) for number, text in enumerate(rounds, 1) for each in text.split()]
    return Tournament(
        "id",
        "",
        None,
        Conditions(format, game_of().setup),
        0,
        entrants=tuple(Entrant(name) for name in players),
        matches=tuple(
            Match(number, players.index(game[0]), players.index(game[2]), None, RESULTS[game[1]])
            for number, game in entries
            if len(game) == 3
        ),
        byes=tuple(Bye(number, players.index(name)) for number, name in entries if len(name) == 1),
        round=len(rounds),
    )


def table(tournament):
    return [
        (place.rank, tournament.entrants[place.entrant].name, place.score, *place.tie_breaks)
        for place in standings(tournament)
    ]


WITH_BYES = played("swiss", "ABCDE", "A>B C>D E", "A=E B>C D")


def test_in_a_swiss_a_bye_is_a_win_against_ones_own_score():
    assert table(WITH_BYES) == [
        (1, "E", 1.5, 3, 2.25, 0),
        (2, "A", 1.5, 2.5, 1.75, 1),
        (3, "B", 1, 2.5, 1, 1),
        (4, "C", 1, 2, 1, 1),
        (5, "D", 1, 2, 1, 0),
    ]


def test_an_opponent_who_left_has_drawn_each_round_since_and_one_who_came_back_has_not():
    rows = {row[1]: row[2:5] for row in table(played("swiss", "ABCD", "A>B C>D", "A>C", "A=D C"))}
    # B is worth 0 + ½ + ½, C 2, and D only the ½ that they have.
    assert rows["A"] == (2.5, 1 + 2 + 0.5, 1 + 2 + 0.25)
    assert rows["D"] == (0.5, 2 + 0.5 + 2.5, 1.25)


def test_a_forfeit_either_way_is_a_game_against_ones_own_score():
    rows = {row[1]: row[2:5] for row in table(played("swiss", "ABCD", "A+B C-D", "A>C B=D"))}
    assert rows == {"A": (2, 2 + 0, 2 + 0), "B": (0.5, 1, 0.25), "C": (0, 2, 0), "D": (0.5, 1, 0.25)}


def test_a_game_that_is_on_counts_for_nobody_yet():
    tournament = played("swiss", "AB", "A>B")
    running = replace(tournament, round=2, matches=(*tournament.matches, Match(2, 1, 0)))
    assert table(running) == table(tournament)


def test_in_a_round_robin_only_games_give_points():
    tournament = played("round_robin", "ABCD", "B=C A", "A=B C=D", "A=C B=D", "A=D")
    assert [(row[0], row[2]) for row in table(tournament)] == [(1, 1.5)] * 4


def test_a_round_robin_goes_by_the_direct_encounter():
    assert [row[:4] for row in table(played("round_robin", "ABCD", "B>A D>C", "A>C B>D", "A>D C>B"))] == [
        (1, "B", 2, 1),
        (2, "A", 2, 0),
        (3, "D", 1, 1),
        (4, "C", 1, 0),
    ]


def test_those_who_are_level_on_everything_share_a_rank():
    assert [row[0] for row in table(played("arena", "ABCD", "A>B C>D"))] == [1, 1, 3, 3]
