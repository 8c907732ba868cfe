from itertools import product
from math import dist

import pytest
from playwright.sync_api import expect

from app.web.board.camera import Camera, projection_of
from pylos.rules.family import SIZES
from pylos.rules.pyramid import pyramid_of
from tests.browser.actions import (
    centre_of,
    click_move,
    phone,
    room_state,
    sit_down,
    target,
    targets,
)


def ways_to_be_tapped(stage, cell):
    """As a sphere, and as a dot: each a middle and a radius."""
    dot = stage.hollows[cell] if cell < len(stage.hollows) else stage.points[cell]
    return [
        (stage.points[cell], stage.tap_radius(cell, "lift"), False),
        (dot, stage.tap_radius(cell, "place"), True),
    ]


@pytest.mark.parametrize(("size", "view"), list(product((*SIZES, 6), ("above", "angled"))))
def test_no_target_can_cover_the_middle_of_another(size, view):
    places = pyramid_of(size).coordinates
    for turns in range(4):
        stage = projection_of(size, Camera(view, turns))
        for upper, (level, column, row) in enumerate(places):
            for lower, below in enumerate(places[:upper]):
                depth = level - below.level
                supports = 0 <= below.column - column <= depth and 0 <= below.row - row <= depth
                for (top, reach, top_is_dot), (under, _, under_is_dot) in product(
                    ways_to_be_tapped(stage, upper), ways_to_be_tapped(stage, lower)
                ):
                    # Of what holds a cell up, only a sphere right under its dot is ever a target with it.
                    if not supports or (depth == 1 and top_is_dot and not under_is_dot):
                        assert dist(top[:2], under[:2]) > reach * top.scale, (turns, upper, lower)


@pytest.mark.parametrize("device", [{}, phone(320, 568)], ids=["desktop", "phone"])
def test_in_the_angled_view_each_middle_takes_its_own_click(visit, client, device):
    opening = "1a1 1d1 1c1 1c2 1b1 1c3 1c4 1d4 1a2 1a3 1d2 1a4 1d3 1b2".split()
    page, _ = sit_down(visit, client, device=device, query="?view=angled", moves=opening)
    assert {"1c4", "2c2"} <= targets(page)
    for cell in targets(page):
        at = centre_of(target(page, cell))
        assert page.evaluate("at => document.elementFromPoint(...at).dataset.target", at) == cell
    expect(target(page, "1c4")).to_be_enabled()
    page.locator("[data-cell='1c4']").click(force=True)
    click_move(page, "2c2", 14)
    assert room_state(client, page)["moves"][-1] == "1c4-2c2"
