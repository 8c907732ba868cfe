import html
import io
import re

import pytest
from PIL import Image, ImageChops, ImageDraw, ImageStat

from app.web.board import previews
from app.web.board.sprites import draw_board, wood_box
from app.web.board.view import definitions
from app.web.http.languages import LANGUAGES
from benchmarks.games import random_game
from benchmarks.long_games import long_game
from pylos.rules.family import SIZES, game_of
from pylos.rules.history import History
from tests.api import ApiRoom, ApiTournament, ApiUser
from tests.server import Server

GAME = random_game(5)


def meta(client, path, name="image", **options):
    page = client.get(path, **options).raise_for_status().text
    return html.unescape(re.search(f'property="og:{name}" content="([^"]*)"', page)[1])


def picture(client, url):
    return Image.open(io.BytesIO(client.get(url).raise_for_status().content))


def is_the_same(one, other, box=None):
    return not ImageChops.difference(one.convert("RGB"), other.convert("RGB")).crop(box).getbbox()


def test_a_rooms_preview_follows_the_game_and_its_address_changes_with_it(client):
    made = client.post("/api/rooms", json={"seat": 0, "name": "Ada"}).json()
    invitation = meta(client, f"/r/{made['id']}")
    assert picture(client, invitation).size == (1200, 630)
    room = ApiRoom(client, name="Ada")
    path, seen = f"/r/{room.id}", []
    for step in (
        lambda: room.play_all("1a1 1b1"),
        lambda: room.play_all("1c1"),
        lambda: (room.post(0, "offers/undo"), room.post(1, "offers/undo/accept"), room.play_all("1d4")),
        lambda: room.post(1, "resign"),
    ):
        step()
        seen.append((url := meta(client, path), client.get(url).content))
    assert [len(set(each)) for each in zip(*seen, strict=True)] == [4, 4]
    assert all(len(file) < 300_000 for _, file in seen)
    assert client.get(f"{path}/picture.png").content == seen[3][1]
    assert client.get(meta(client, f"{path}?ply=2")).content == seen[0][1]
    assert meta(client, f"{path}?ply=2", "url").endswith(f"{path}?ply=2")
    assert meta(client, path, "description") == "Ada wins. Dark resigned. Open the link to replay the game."
    assert meta(client, f"{path}/review", "title") == "Ada – Dark · Review · Pylos"
    assert client.get(meta(client, f"{path}/review")).content == seen[3][1]
    branch = client.get(meta(client, f"{path}/review?moves=1a1+1c3"))
    assert branch.content == client.get("/analysis/picture.png?moves=1a1+1c3").content
    assert "max-age" in branch.headers["cache-control"]
    assert "max-age" in client.get(seen[3][0]).headers["cache-control"]
    assert "no-cache" in client.get(seen[1][0]).headers["cache-control"]


def test_an_invitation_shows_its_own_game(client):
    ids = (client.post("/api/rooms", json={"game": each}).json()["id"] for each in ("pylos", "stratosphere"))
    assert not is_the_same(*(picture(client, f"/r/{each}/picture.png") for each in ids), (0, 0, 660, 630))


def test_a_puzzle_and_an_analysis_show_their_positions_and_no_answer(client):
    puzzle = client.get("/api/puzzles/daily").json()
    shown = picture(client, url := meta(client, f"/puzzles/{puzzle['id']}"))
    assert meta(client, f"/puzzles/{puzzle['id']}?help=2") == url
    analysis = f"/analysis?moves={'+'.join(puzzle['moves'])}"
    assert is_the_same(shown, picture(client, meta(client, analysis)), (0, 0, 660, 630))
    assert not is_the_same(shown, picture(client, meta(client, f"{analysis}&ply=2")), (0, 0, 660, 630))
    set_up = meta(client, "/analysis?size=3&position=light+1a1+dark+1b1+turn+light")
    assert "max-age" in client.get(set_up).headers["cache-control"]


def test_nothing_that_leaves_a_tournament_has_a_pupils_name(client):
    tournament = ApiTournament(client, 0)
    pupils = [tournament.add_player(name) for name in ("Wilhelmina", "Bartholomew")]
    (game,) = tournament.start()
    tournament.light_wins(game)
    path = f"/r/{game['room']}"
    words = [
        meta(client, each, name) for each in (path, f"{path}/review") for name in ("title", "description")
    ]
    assert not re.search("Wilhelmina|Bartholomew", "".join(words) + client.get(f"{path}/embed").text)
    before = [client.get(f"{path}/{file}").content for file in ("picture.png", "game.gif")]
    tournament.command(f"players/{pupils[0].id}/name", name="Konstantin").raise_for_status()
    assert "Konstantin" in client.get(path).text
    assert [client.get(f"{path}/{file}").content for file in ("picture.png", "game.gif")] == before


def test_a_private_link_has_the_sites_picture(client):
    room = ApiRoom(client, name="Ada")
    link = f"/private-seat/{room.id}/{room.post(0, 'passes').json()['code']}"
    assert meta(client, link) == meta(client, ApiUser(client).link()["url"]) == meta(client, "/")


@pytest.mark.parametrize(
    ("name", "is_drawn"), [("Zoë <&>", True), ("李明", False), ("محمد", False), ("Ada 🙂", False)]
)
def test_a_name_is_drawn_whole_or_left_out(client, name, is_drawn):
    named, nameless = (
        picture(client, f"/r/{ApiRoom(client, name=each).id}/picture.png") for each in (name, "")
    )
    assert is_the_same(named, nameless) != is_drawn


def test_the_font_has_every_letter_that_may_be_drawn():
    def drawn(letter):
        image = Image.new("L", (60, 60))
        ImageDraw.Draw(image).text((10, 5), letter, 255, previews._font(30))
        return image.tobytes()

    letters = [
        chr(code) for code in range(0x2100) if previews.can_draw(chr(code)) and not chr(code).isspace()
    ]
    assert len(letters) > 180
    assert [letter for letter in letters if drawn(letter) in (drawn("李"), drawn(""))] == []


def test_a_picture_speaks_the_language_of_the_page_that_names_it(client):
    room = ApiRoom(client)
    urls = [meta(client, f"/r/{room.id}", headers={"accept-language": each}) for each in LANGUAGES]
    assert len({client.get(url).content for url in urls}) == len(LANGUAGES)


def test_a_gif_has_every_position_and_ends_on_the_pyramid(client):
    room = ApiRoom(client)
    refused = client.get(f"/r/{room.id}/game.gif")
    assert (refused.status_code, "once the game is over" in refused.text) == (409, True)
    room.play_all(" ".join(GAME.moves))
    gif = picture(client, f"/r/{room.id}/game.gif")
    assert gif.n_frames == GAME.ply + 1

    def distance(frame, ply):
        gif.seek(frame)
        still = picture(client, f"/r/{room.id}/picture.png?ply={ply}").resize(gif.size)
        return sum(ImageStat.Stat(ImageChops.difference(gif.convert("RGB"), still)).mean)

    assert distance(20, 20) < min(distance(20, 19), distance(20, 21))
    assert distance(GAME.ply, GAME.ply) < distance(GAME.ply, GAME.ply - 1) / 2
    assert gif.info["duration"] == 4000


def test_what_cannot_be_drawn_is_refused_with_the_cause(client):
    room = ApiRoom(client, size=7, moves=list(long_game(301).moves))
    room.post(0, "abort").raise_for_status()
    for path, status, cause in (
        (f"/r/{room.id}/game.gif", 409, "up to 300 moves, and this game has 301"),
        (f"/r/{room.id}/picture.png?ply=302", 404, "Moves played: 301"),
        (f"/r/{room.id}/picture.png?ply=-1", 422, "ply"),
        ("/r/00000000/picture.png", 404, "no room"),
        ("/analysis/picture.png?moves=1a1+1a1", 422, "already has a sphere"),
    ):
        reply = client.get(path)
        assert (reply.status_code, cause in reply.text) == (status, True), path


@pytest.mark.parametrize("game", [*(game_of(size=size) for size in SIZES), game_of("stratosphere")])
def test_every_board_has_its_sprites_from_start_to_end(game):
    history = History.of(game)
    while not history.outcome:
        moves = game.legal_moves(history.position)
        before, history = history, history.play(min(moves, key=len))
    for each in (before, history):
        image = previews.drawn(previews.Preview(each, "", "", "", ("",) * game.seats, ""))
        assert image.getpixel((340, 400)) != image.getpixel((0, 0))


@pytest.mark.slow
def test_an_address_may_ask_for_only_so_many_new_gifs(tmp_path, connect):
    with Server(tmp_path, rate_limits=True) as server:
        client = connect(server)
        rooms = [ApiUser(client, f"Ada {number}").beats(ApiUser(client)) for number in range(45)]
        statuses = [client.get(f"/r/{room.id}/game.gif").status_code for room in rooms]
        assert (set(statuses[:40]), 429 in statuses) == ({200}, True)
        assert client.get(f"/r/{rooms[0].id}/game.gif").status_code == 200


@pytest.mark.parametrize(
    "ply", [next(ply for ply, move in enumerate(GAME.moves, 1) if "x" in move), 30, GAME.ply]
)
def test_the_sprites_look_like_the_pages_board(browser, server, ply):
    """If this fails after the board's look has changed, run `scripts.sprites`."""
    board = previews.Preview(GAME.until(ply), "", "", "", (), "").board
    box = wood_box(board.projection)
    size = round(box[2]), round(box[3])
    with browser.new_page(bypass_csp=True) as page:
        page.goto(f"{server.url}/privacy")
        svg = board.picture().replace(board.projection.view_box, " ".join(map(str, box)))
        page.evaluate("(html) => (document.body.innerHTML = html)", definitions([board.projection]) + svg)
        page.add_style_tag(
            content=f".picture {{ width: {size[0]}px; height: {size[1]}px; background: #fff }}"
        )
        page.evaluate(
            "Object.assign(new Image(), {src: document.querySelector('image').href.baseVal}).decode()"
        )
        shown = Image.open(io.BytesIO(page.locator(".picture").screenshot())).convert("RGB")
    ours = Image.new("RGB", size, "white")
    draw_board(ours, board, (0, 0, *size))
    assert max(ImageStat.Stat(ImageChops.difference(ours.reduce(4), shown.reduce(4))).mean) < 2.5
