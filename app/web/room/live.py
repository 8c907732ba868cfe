"""The socket of a room's page."""

from fastapi import APIRouter, WebSocket

from app import access
from app.live.feeds import Feed
from app.live.rivalry_feeds import rivalry_key
from app.rooms import computer
from app.rooms.room import Room
from app.web.http.guards.access import Access
from app.web.http.live_page import LivePage, Parts, another_page
from app.web.http.rendering import fragment
from app.web.room.next_game import next_game_part
from app.web.room.tournament_role import TournamentRole, former_player, role_of
from app.web.room.views.audience import Audience, viewpoint_of
from app.web.room.views.frames import Frame, frame_of, presence_parts
from app.web.room.views.next_step import next_step_part
from app.web.room.views.players import player_name
from app.web.room.views.remarks import computer_part, rivalry_parts

router = APIRouter()


@router.websocket("/r/{room_id}/live")
@Access.LINK
async def live(socket: WebSocket, room_id: str) -> None:
    async with LivePage.accepted(socket) as page:
        feed = await page.watch(page.site.room_feeds, room_id)
        page.site.visits.note_arrival(feed.value, page.holder)
        role = await role_of(page.site, feed.value, page.viewer)
        await page.serve(LiveRoom(page, feed, role).parts, here=room_id)


class LiveRoom:
    def __init__(self, page: LivePage, feed: Feed[Room], role: TournamentRole) -> None:
        self._page, self._feed, self._role = page, feed, role
        self._viewpoint = viewpoint_of(page.socket)
        self._tunnel = page.site.addresses.tunnel
        self._shown: Frame | None = None
        self._read_to: int | None = None
        self._has_seen_the_end = False
        self._rivalry_key: str | None = None
        self._watches_progress = False

    def parts(self) -> Parts:
        page, site, room, shown = self._page, self._page.site, self._feed.value, self._shown
        if room.status == "waiting" and self._tunnel != site.addresses.tunnel:
            raise another_page()  # The link that it shows is dead.
        parts: dict[str, str] = {}
        audience = self._audience_in(room)
        if not shown or shown.room.version != room.version or shown.audience != audience:
            self._shown = frame_of(room, audience)
            parts["room"] = self._shown.push(shown, site.now)
        if shown and shown.audience.seats and not audience.seats:
            self._role = former_player(room, player_name(shown.room, shown.audience.seats[0]))
        assert self._shown
        frame, seats = self._shown, audience.seats
        presence, may_claim = site.presence.of(room.id).including(seats), site.games.may_claim(room, seats)
        parts["presence"] = presence_parts(presence, may_claim, room.game.seats, page.language)
        parts |= self._rivalry_parts(frame)
        if room.computer_seats:
            parts["computer"] = computer_part(page.language, room, site.workers.why_it_waits(room.game.setup))
            parts |= self._next_step_parts(room, seats)
        if self._role.words:
            parts["from-the-host"] = fragment(page.language, "room/from_the_host.html", self._role)
        if page.inbox.person:
            parts["next-game"] = next_game_part(page.language, room, page.badge)
            self._mark_seen_and_read(room)
        return parts

    def _rivalry_parts(self, frame: Frame) -> Parts:
        """The feed is watched once both players are known. Until it is read, the page keeps its score."""
        if (key := rivalry_key(frame.room, frame.audience.seats)) and key != self._rivalry_key:
            self._rivalry_key = key
            self._page.watch_soon(self._page.site.rivalry_feeds, key)
        if not self._rivalry_key:
            return {}
        feed = self._page.site.rivalry_feeds.watched.get(key or "")
        tally = feed.latest if feed else None
        return rivalry_parts(frame.room, frame.audience, tally) if tally or not key else {}

    def _next_step_parts(self, room: Room, seats: tuple[int, ...]) -> Parts:
        """The feed is first read after the game's end, and so has counted it."""
        page, feeds = self._page, self._page.site.progress_feeds
        if not (page.inbox.person and computer.leads_to_the_next_step(room, seats)):
            return {}
        if not self._watches_progress:
            self._watches_progress = True
            page.watch_soon(feeds, page.inbox.person)
        feed = feeds.watched.get(page.inbox.person)
        return {"next-step": next_step_part(page.language, feed.latest)} if feed and feed.latest else {}

    def _audience_in(self, room: Room) -> Audience:
        sight = access.sight_of(self._page.viewer, room, self._role.name == "host")
        return Audience(sight, self._viewpoint, self._page.language)

    def _mark_seen_and_read(self, room: Room) -> None:
        site, inbox = self._page.site, self._page.inbox
        if not self._has_seen_the_end and inbox.has_unseen_result(room):
            self._has_seen_the_end = True
            site.tasks.start(site.inboxes.mark_seen(inbox.person, room.id))
        if self._read_to is None:  # It is kept here, since a finished game leaves the inbox.
            self._read_to = inbox.read_to.get(room.id, room.chat_count)
        if not self._page.is_hidden and inbox.unread(room, self._read_to):
            self._read_to = room.chat_count
            site.tasks.start(site.inboxes.mark_read(inbox.person, room.id, room.chat_count))
