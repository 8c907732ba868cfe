"""One version of a room as one audience sees it, drawn once however many pages show it."""

import time
from collections.abc import Callable, Iterable
from functools import cached_property, lru_cache
from operator import attrgetter

from cachetools import LRUCache
from markupsafe import Markup

from app import access
from app.live.presence import Presence
from app.rooms import computer
from app.rooms.chat import KEPT
from app.rooms.room import Room
from app.web.board.view import BoardView
from app.web.http.rendering import macros, render
from app.web.room.views import move_list
from app.web.room.views.audience import Audience, position_key
from app.web.room.views.chat import chat_parts
from app.web.room.views.clocks import ClockReading, in_minutes, readings_of
from app.web.room.views.parts import seat_parts, turn_parts
from pylos.rules.taps import PartialTurn

CACHED_PLIES = 20_000
SHARED_FOR = 0.002


def board_of(room: Room, audience: Audience, taps: Iterable[str] = (), ply: int | None = None) -> BoardView:
    """Draw the present position with a half-made turn, or the one after `ply`, which can't be played on."""
    shown = room.history.until(ply)
    turn, threats = None, tuple[int, ...]()
    if ply is None and room.is_turn_of(audience.seats):
        turn = PartialTurn(room.game, shown.position).after(taps)
        threats = computer.threats_for_the_coach(room, audience.seats)
    camera, past = audience.viewpoint.camera(shown.is_built), ply is not None
    return BoardView(
        shown,
        camera,
        audience.language,
        key=position_key(room),
        turn=turn,
        closing=shown.is_built,
        past=past,
        threats=threats,
    )


_seating = attrgetter("players", "status", "rematch_id", "visibility")


class Frame:
    def __init__(self, stored: Room, audience: Audience) -> None:
        self._stored, self.audience = stored, audience
        self.room = room = access.shown(stored, audience.sight)
        self.board = board_of(room, audience)
        self._parts = turn_parts(
            room, audience, self.board.turn.plan if self.board.turn else None, self.board.threats
        )
        self._parts |= {f"clock-{reading.seat}": clock_part(reading) for reading in readings_of(room)}
        self._updates: dict[int, tuple[float, str, str]] = {}

    @cached_property
    def parts(self) -> dict[str, Markup]:
        """Every part except the board, by name."""
        room, audience = self.room, self.audience
        return self._parts | seat_parts(room, audience) | self._chat() | {"moves": self._moves()}

    @cached_property
    def whole(self) -> str:
        return "".join((self.board.whole(), *self.parts.values()))

    def push(self, seen: "Frame | None", now: Callable[[], float]) -> str:
        """Return the update for a page that shows `seen`. Pages that ask at once share one string."""
        since = seen.room.version if seen and seen.audience == self.audience else None
        if not (seen and since):
            return "".join((sync_part(self.room, now()), self.whole))
        made_at, body, text = self._updates.get(since) or (0, self._difference(seen), "")
        if time.monotonic() - made_at > SHARED_FOR:
            text = "".join((sync_part(self.room, now(), since), body))
            self._updates[since] = time.monotonic(), body, text
        return text

    def _difference(self, seen: "Frame") -> str:
        room, before, audience = self.room, seen.room, self.audience
        parts, shown = self._parts, seen._parts
        # Most changes are moves, for which the other parts need not be rendered.
        has_new_seats = _seating(room) != _seating(before)
        if has_new_seats:
            parts, shown = parts | seat_parts(room, audience), shown | seat_parts(before, audience)
        changed = [
            self.board.diff_from(seen.board),
            *(html for name, html in parts.items() if html != shown[name]),
        ]
        if room.undos != before.undos:
            changed.append(self._moves())
        elif room.ply != before.ply:
            links = move_list.links(room.history, audience.viewpoint, before.ply)
            changed.append(f'<p id="moves" hx-swap-oob="beforeend">{links}</p>')
        if (room.chat_count or room.terms.strangers) and (
            has_new_seats or self._stored.chat != seen._stored.chat
        ):
            changed += self._chat().values()
        return "".join(changed)

    def _chat(self) -> dict[str, Markup]:
        return chat_parts(self._stored, self.room, self.audience)

    def _moves(self) -> Markup:
        links = move_list.links(self.room.history, self.audience.viewpoint)
        return render(self.audience.language, "room/moves.html", links=links, seats=self.room.game.seats)


# A frame holds its room, so the cache weighs it by that room's size.
_frames: LRUCache[tuple[str, Audience], Frame] = LRUCache(
    CACHED_PLIES,
    lambda frame: frame.room.ply + min(frame.room.chat_count, 2 * KEPT) + 20 * frame.room.game.setup.size,
)


def frame_of(room: Room, audience: Audience) -> Frame:
    frame = _frames.get((room.id, audience))
    if frame is None or frame.room.version != room.version:
        frame = _frames[room.id, audience] = Frame(room, audience)
    return frame


@lru_cache(maxsize=1024)
def presence_parts(presence: Presence, may_claim: bool, seats: int, language: str) -> str:
    return str(macros(language, "room/live.html").all_presence(presence, may_claim, seats))


@lru_cache(maxsize=64)
def clock_part(reading: ClockReading, now: float | None = None) -> Markup:
    left = max(0, reading.runs_out_at - now) if now and reading.runs_out_at else reading.left
    return Markup(macros("en", "room/live.html").clock(*reading, in_minutes(left)))


def sync_part(room: Room, now: float, since: int | None = None) -> Markup:
    """This begins every update, so that a page can tell whether the rest applies. It has no user's text."""
    facts = f'data-version="{room.version}" data-position="{position_key(room)}" data-now="{now:.3f}"'
    facts += f' data-since="{since}"' if since else ""
    return Markup(f'<p id="sync" hx-swap-oob="outerMorph" hidden {facts}></p>')
