"""Starting and stopping the parts behind the routes."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from functools import partial

from sqlalchemy import Engine

from app.live.analyst import Analyst
from app.live.attendance import Attendance
from app.live.background import opponent
from app.live.background.check_in import CheckIn
from app.live.background.tasks import Tasks
from app.live.background.flags import LOOK_EVERY, Flags
from app.live.background.push_sender import PushSender
from app.live.background.roll_call import RollCall
from app.live.background.sweeper import Sweeper
from app.live.catch_up import COMPARE_EVERY, CatchUp
from app.live.channels import Channels
from app.live.inboxes import Desks
from app.live.galleries import Galleries
from app.live.rooms import Rooms
from app.live.lobby import REFRESH_EVERY, WAKE_EVERY, Lobby
from app.live.people import RESUME_EVERY, People
from app.live.site_time import GRACE
from app.live.topics import Topics
from app.live.tournaments import DUE_EVERY, Tournaments
from app.live.workers import Workers
from app.refusals import Unavailable
from app.settings import Settings
from app.store import notices
from app.store.database import is_shared
from app.store.store import Store
from app.web.http.site import Site
from app.web.people.notifications import compose


@asynccontextmanager
async def running(settings: Settings, engine: Engine) -> AsyncIterator[Site]:
    async with AsyncExitStack() as on_exit:
        store, tasks = Store(engine), Tasks()
        on_exit.push_async_callback(store.close)
        rooms = Rooms(store)
        # If nobody else was serving, even the shortest restart was an outage.
        is_alone = not await store.read(notices.others_are_serving)
        await rooms.time.pulse(0 if is_alone else GRACE)
        attendance = Attendance(rooms.now)
        topics, flags = Topics(), Flags(rooms, tasks)
        channels, lobby = Channels(topics, attendance), Lobby(rooms, topics, settings)
        inboxes, people = Desks(rooms, topics), People(rooms, topics, tasks)
        tournaments = Tournaments(rooms)
        galleries = Galleries(tournaments, topics)
        push_sender = PushSender(rooms, tasks, settings)
        catch_up = CatchUp(rooms, channels, inboxes, people, galleries, push_sender, tasks)
        sweeper = Sweeper(rooms, tournaments, settings)
        check_in = CheckIn(rooms, channels, inboxes, settings.claim_after_seconds)
        rooms.listeners += [channels.publish, inboxes.notice, flags.notice]
        store.hear = catch_up.hear
        if is_shared(engine):
            from app.live.bus import Bus  # psycopg is an optional extra

            bus = Bus(store, catch_up, attendance)
            bus.start(tasks)

            @on_exit.push_async_callback
            async def say_goodbye() -> None:
                with suppress(Unavailable, TimeoutError):
                    await asyncio.wait_for(bus.say_goodbye(), 0.2)

        workers = Workers(settings.computer_workers, settings.tables_dir)
        computer = opponent.Opponent(rooms, workers, tasks, is_shared(engine))
        rooms.on_own_change = computer.notice
        on_exit.push_async_callback(workers.close)
        analyst = Analyst(workers)
        on_exit.push_async_callback(analyst.close)
        on_exit.push_async_callback(push_sender.close)
        on_exit.push_async_callback(tasks.stop)
        tasks.start(workers.check_tables())
        tasks.repeat(computer.look_for_games, opponent.LOOK_EVERY)
        tasks.repeat(flags.look_ahead, LOOK_EVERY)
        tasks.repeat(lobby.refresh, REFRESH_EVERY)
        tasks.repeat(lobby.wake_a_few, WAKE_EVERY)
        tasks.repeat(catch_up.compare, COMPARE_EVERY)
        tasks.repeat(sweeper.sweep, sweeper.every)
        tasks.repeat(inboxes.keep_up, 0)
        tasks.repeat(people.finish_handovers, RESUME_EVERY)
        tasks.repeat(check_in.note_makers, check_in.every)
        tasks.repeat(check_in.note_bots, check_in.every)
        tasks.repeat(tournaments.resume_deleting, RESUME_EVERY)
        if settings.tournaments:
            tasks.repeat(tournaments.do_what_is_due, DUE_EVERY)
            galleries.start(tasks)
        site = Site(
            settings,
            rooms,
            topics,
            channels,
            attendance,
            check_in,
            lobby,
            inboxes,
            people,
            workers,
            analyst,
            tournaments,
            galleries,
            RollCall(rooms, tasks),
            push_sender,
        )
        if settings.push:
            await push_sender.start(partial(compose, site), is_alone)
        yield site
