"""What a room's link and its pictures tell people who are not in it. Rooms come from `in_public`."""

from dataclasses import replace
from functools import partial

from app.access import Shown
from app.web.board.previews import Preview, can_draw
from app.web.http.rendering import translate
from app.web.room.views.players import in_a_sentence, names_in, player_name, short_name, tournament_label
from app.web.room.views.setups import GAME_LINES, title_of
from app.web.room.views.status import StatusText, status_of
from pylos.rules.history import History
from pylos.text import Text, joined


def _drawable(room: Shown) -> Shown:
    """Whoever has a name that a picture's typeface lacks goes by their colour."""
    players = (each and replace(each, name=each.name if can_draw(each.name) else "") for each in room.players)
    invited, terms = room.terms.invited, room.terms
    if invited and not can_draw(invited.name):
        terms = replace(terms, invited=replace(invited, name=""))
    return Shown(replace(room, players=tuple(players), terms=terms))


def status_at(room: Shown, shown: History) -> StatusText:
    """Say how the game stood at a position."""
    if room.is_on or shown.ply < room.ply:
        to_move = Text("%(name)s to play", name=short_name(room, shown.position.turn))
        return StatusText(to_move, Text("Moves played: %(n)s", n=shown.ply))
    return status_of(room, ())


def summary_of(room: Shown) -> Text:
    """The words under a link's title."""
    if room.status == "waiting":
        return joined(
            GAME_LINES[room.game.setup.game], Text("Open the link to play or watch. No account needed.")
        )
    if not room.result:
        return Text("The game is on. Open the link to watch it live.")
    headline, hint, _ = status_at(room, room.history)
    replay = Text("Open the link to replay the game.") if room.ply else None
    return joined(Text("%(words)s.", words=headline), *filter(None, (hint, replay)))


def players_of(room: Shown) -> list[Text]:
    """Who plays, for a link's title."""
    if label := tournament_label(room):
        return [label]
    return [in_a_sentence(who.name, who.bot) for who in names_in(room)]


def preview_of(room: Shown, language: str, site: str, ply: int | None = None) -> Preview:
    shown, say = room.history.until(ply), partial(translate, language)
    room = _drawable(room)
    headline, detail, _ = status_at(room, shown)
    names = (
        player_name(room, seat) if each or room.result else Text("Free seat")
        for seat, each in enumerate(room.players)
    )
    label = tournament_label(room)
    caption = label if label and can_draw(say(label)) else title_of(room.game.setup)
    is_an_invitation = room.status == "waiting" and room.began_empty
    return Preview(
        shown, site, say(headline), say(detail or ""), tuple(map(say, names)), say(caption), is_an_invitation
    )
