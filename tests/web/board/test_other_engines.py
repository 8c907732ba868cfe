import os
import re
import signal

import pytest
from selenium.webdriver import ActionChains

from tests.api import bearer, eventually
from tests.browser import engines

GAME = "1a1 1b1 1b2 1a2 1d4 1d1 1d4-2a1 1a4 1c2 1b4 1b3 1d4 1c3x2a1x1b2".split()


@pytest.fixture(params=engines.PROGRAMS)
def window(request, tmp_path):
    if not all(engines.PROGRAMS[request.param]) and not os.environ.get("REQUIRE_BROWSERS"):
        pytest.skip(f"{request.param} or its driver is not installed")
    with getattr(engines, request.param)(tmp_path) as window:
        window.set_window_size(1280, 900)
        yield window


def find(window, selector):
    return eventually(lambda: window.execute_script("return document.querySelector(arguments[0])", selector))


def click_where_drawn(window, cell):
    """Not where the target says that it is: an engine may put the two in different places."""
    find(window, f"[data-target='{cell}']:enabled")
    x, y = window.execute_script(
        "const {x, y, width, height} = arguments[0].getBoundingClientRect();"
        "return [x + width / 2, y + height / 2].map(Math.round)",
        find(window, f"#to-{cell} .cue"),
    )
    mouse = ActionChains(window, duration=0)
    mouse.w3c_actions.pointer_action.move_to_location(x, y).click()
    mouse.perform()


@pytest.mark.slow
def test_a_short_game_with_a_raise_a_take_back_and_a_restart(window, own_server, connect):
    client = connect(own_server)
    room = client.post("/api/rooms", json={"seat": 1, "clock": {"initial": 600}}).json()
    path = f"/api/rooms/{room['id']}"
    window.get(room["url"])
    find(window, "[data-action=sit]").click()
    find(window, ".seated")
    for ply, move in enumerate(GAME):
        if ply == 5:
            own_server.stop(signal.SIGKILL)
            find(window, "#offline:not([hidden])")
            client = connect(own_server.start())
        if ply % 2:
            body = {"move": move, "ply": ply}
            client.post(f"{path}/moves", json=body, headers=bearer(room["token"])).raise_for_status()
        else:
            for cell in re.split("[-x]", move):
                click_where_drawn(window, cell)
        find(window, f"#board[data-ply='{ply + 1}']")
    state = client.get(path).json()
    drawn = "return [...document.querySelectorAll('[data-cell]')].map(s => [s.dataset.cell, +s.dataset.seat])"
    assert (state["moves"], dict(window.execute_script(drawn))) == (GAME, state["board"])
    find(window, "#offline[hidden]")
