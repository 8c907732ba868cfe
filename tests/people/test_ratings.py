import random

import pytest

from app.people.codes import as_issued, new_code
from app.people.devices import label_of
from app.people.ratings import IDLE_PERIOD, Rating, after_a_game, after_a_period


def test_glickmans_worked_example():
    games = [(Rating(1400, 30), 1), (Rating(1550, 100), 0), (Rating(1700, 300), 0)]
    rating = after_a_period(Rating(1500, 200, 0.06), games)
    # The paper rounds as it goes, and so prints 1464.06.
    assert (rating.value, rating.deviation) == pytest.approx((1464.06, 151.52), abs=0.01)
    assert (rating.volatility, rating.games) == (pytest.approx(0.05999, abs=1e-5), 3)


def test_a_first_game_between_newcomers():
    won, lost = (after_a_game(Rating(), Rating(), score, 0) for score in (1, 0))
    assert (won.value, lost.value, won.deviation) == pytest.approx((1662.31, 1337.69, 290.32), abs=0.01)


def test_a_rating_settles_near_its_owners_strength_and_idleness_unsettles_it():
    rng, rating, opponent = random.Random(0), Rating(), Rating(1500, 50)
    provisional = []
    for _ in range(300):
        provisional.append(rating.is_provisional)
        rating = after_a_game(rating, opponent, float(rng.random() < 0.76), 0)  # 200 points stronger
    assert rating.value == pytest.approx(1700, abs=2 * rating.deviation)
    assert 8 <= provisional.index(False) <= 25
    assert rating.as_of(IDLE_PERIOD - 1) == rating
    assert rating.as_of(150 * IDLE_PERIOD).is_provisional
    assert rating.as_of(10_000 * IDLE_PERIOD).deviation == 350


def test_no_result_between_any_two_ratings_breaks_the_method():
    rng = random.Random(1)
    for _ in range(2000):
        own, other = (Rating(rng.uniform(0, 3500), rng.uniform(45, 350)) for _ in range(2))
        lost, drawn, won = (after_a_game(own, other, score, 0) for score in (0, 0.5, 1))
        assert lost.value <= own.value <= won.value
        assert lost.value < drawn.value < won.value
        assert 45 <= won.deviation <= 350


def test_a_code_is_read_however_it_is_typed():
    code = new_code()
    for typed in (
        code.lower(),
        code.replace("-", " "),
        f" {code.replace('-', '')} ",
        f"http://x/link/{code}/?a=b",
    ):
        assert as_issued(typed) == code


@pytest.mark.parametrize(
    ("user_agent", "label"),
    [
        (
            "Mozilla/5.0 (iPhone; CPU iPhone OS 17_0 like Mac OS X) Version/17.0 Safari/604.1",
            "iPhone · Safari",
        ),
        ("Mozilla/5.0 (Linux; Android 14) Chrome/120.0 Mobile Safari/537.36", "Android · Chrome"),
        ("Mozilla/5.0 (Windows NT 10.0) Chrome/120.0 Safari/537.36 Edg/120.0", "Windows · Edge"),
        ("<script>", ""),
    ],
)
def test_a_device_is_named_in_our_own_words(user_agent, label):
    assert label_of(user_agent) == label
