"""The running parts of the site: making them, starting their jobs and stopping them."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from functools import partial

from sqlalchemy import Engine

from app.addresses import Addresses
from app.live.analyst import Analyst
from app.live.background.computer_player import ComputerPlayer
from app.live.background.push_sender import PushSender
from app.live.background.safekeeping import Safekeeping
from app.live.background.scheduler import Scheduler, let_flags_fall
from app.live.background.solver import Solver
from app.live.background.sweeper import sweep, sweep_every
from app.live.devices import Devices
from app.live.followups import Followups
from app.live.games import Games
from app.live.inboxes import Inboxes
from app.live.lobby import Lobby, TvFeeds
from app.live.moderation import Moderation
from app.live.names import Names
from app.live.pairing import PairingQueue
from app.live.people import People
from app.live.presence import PresenceTracker
from app.live.progress_feeds import ProgressFeeds
from app.live.rivalry_feeds import RivalryFeeds
from app.live.room_feeds import RoomFeeds
from app.live.rooms import Rooms
from app.live.tasks import Tasks
from app.live.tournament_feeds import BoardFeeds, TournamentFeeds
from app.live.tournaments import Tournaments
from app.live.visits import SeriesFeeds, Visits
from app.live.workers import Workers
from app.push.messages import Message
from app.rooms.notifications import Notification
from app.settings import Settings
from app.store import admin
from app.store.database import is_shared, name_of
from app.store.events import others_are_serving
from app.store.opening import backups_of
from app.store.site_time import GRACE
from app.store.store import DatabaseDamaged, Store

RESUME_EVERY, WIPE_EVERY, PAIR_EVERY = 10.0, 15.0, 0.4


class Site:
    """What a route may use. It can read the database, and writes only through a service."""

    def __init__(self, settings: Settings, store: Store, tasks: Tasks, addresses: Addresses) -> None:
        self.settings, self.tasks, self.addresses = settings, tasks, addresses
        self.database = name_of(store.engine)
        self.safekeeping = Safekeeping(store, tasks, backups_of(store.engine, settings))
        self.read, self.now, self.record_uptime = store.read, store.now, store.time.record_uptime
        self.rooms = rooms = Rooms(store)
        self.followups = followups = Followups(store, rooms)
        self.names = Names(store, tasks, settings.blocked_words)
        self.presence = PresenceTracker(store)
        self.room_feeds = RoomFeeds(store, tasks, rooms, self.presence)
        self.inboxes = Inboxes(store, tasks, rooms)
        self.people = People(store, rooms, self.inboxes, followups)
        self.devices = Devices(store, tasks, self.people, followups)
        self.lobby = Lobby(store, tasks, rooms, self.devices, settings)
        self.tv = TvFeeds(store, tasks, self.lobby)
        self.visits = Visits(
            store, tasks, rooms, self.presence, self.room_feeds, self.inboxes, settings.claim_after_seconds
        )
        self.rivalry_feeds = RivalryFeeds(store, tasks)
        self.progress_feeds = ProgressFeeds(store, tasks)
        self.series_feeds = SeriesFeeds(tasks, rooms, self.visits)
        self.workers = Workers(settings.computer_workers, settings.tables_dir, self.room_feeds.wake_all)
        self.analyst = Analyst(self.workers)
        self.games = Games(store, rooms, self.inboxes, self.presence, self.workers, self.names, settings)
        self.pairing = PairingQueue(store)
        self.tournaments = Tournaments(store, rooms, followups, self.visits.with_arrival)
        self.tournament_feeds = TournamentFeeds(store, tasks, self.tournaments)
        self.board_feeds = BoardFeeds(store, tasks, self.tournaments)
        self.moderation = Moderation(store, followups)
        self.solver = Solver(store, tasks, settings.tables_dir)
        self.push_sender = PushSender(store, tasks, settings)
        addresses.listeners += [
            feeds.wake_all for feeds in (self.room_feeds, self.tournament_feeds, self.board_feeds)
        ]


@asynccontextmanager
async def running(
    settings: Settings,
    engine: Engine,
    addresses: Addresses,
    compose: Callable[[Site, Notification, str], Awaitable[Message | None]],
) -> AsyncIterator[Site]:
    async with AsyncExitStack() as on_exit:
        store, tasks = Store(engine), Tasks()
        on_exit.push_async_callback(store.close)
        # If nobody else was serving, even the shortest restart was an outage.
        is_alone = not await store.read(others_are_serving)
        await store.time.record_uptime(0 if is_alone else GRACE)
        site, scheduler = Site(settings, store, tasks, addresses), Scheduler(store, tasks)
        noting = tasks.repeat(lambda: store.write(admin.note_addresses, addresses.own, addresses.shared))
        addresses.listeners.append(noting.trigger)
        with suppress(DatabaseDamaged):  # The host's page must come up, to say so.
            await site.names.reload()
        if is_shared(engine):
            from app.live.bus import Bus  # psycopg is an optional extra.

            on_exit.push_async_callback(Bus(store, tasks, site.presence).say_goodbye)
        for close in (
            site.safekeeping.close,
            site.workers.close,
            site.analyst.close,
            site.push_sender.close,
            tasks.stop,
        ):
            on_exit.push_async_callback(close)
        scheduler.add("flag", partial(let_flags_fall, store, site.rooms))
        computer = ComputerPlayer(store, tasks, site.rooms, site.room_feeds, site.workers)
        tasks.start(site.workers.compiler.run())
        scheduler.add("computer", computer.resume_games)
        if settings.tournaments:
            scheduler.add("tournament", site.tournaments.run_due, rest=PAIR_EVERY)
        if settings.push:
            with suppress(DatabaseDamaged):
                await site.push_sender.start(scheduler, partial(compose, site), is_alone)
        tasks.start(site.workers.check_tables())
        tasks.repeat(partial(sweep, store, site.rooms, site.tournaments, settings), sweep_every(settings))
        tasks.repeat(site.followups.finish, RESUME_EVERY)
        tasks.repeat(lambda: site.followups.wipe(may_take_long=not site.presence.everywhere()), WIPE_EVERY)
        yield site
