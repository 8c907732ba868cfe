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
from app.live.background.chores import Chores
from app.live.background.flags import LOOK_EVERY, Flags
from app.live.background.postman import Postman
from app.live.background.roll_call import RollCall
from app.live.background.sweeper import Sweeper
from app.live.catch_up import COMPARE_EVERY, CatchUp
from app.live.channels import Channels
from app.live.desks import Desks
from app.live.galleries import Galleries
from app.live.hall import Hall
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
        store, chores = Store(engine), Chores()
        on_exit.push_async_callback(store.close)
        hall = Hall(store)
        # If nobody else was serving, even the shortest restart was an outage.
        is_alone = not await store.read(notices.others_are_serving)
        await hall.time.pulse(0 if is_alone else GRACE)
        attendance = Attendance(hall.now)
        topics, flags = Topics(), Flags(hall, chores)
        channels, lobby = Channels(topics, attendance), Lobby(hall, topics, settings)
        desks, people = Desks(hall, topics), People(hall, topics, chores)
        tournaments = Tournaments(hall)
        galleries = Galleries(tournaments, topics)
        postman = Postman(hall, chores, settings)
        catch_up = CatchUp(hall, channels, desks, people, galleries, postman, chores)
        sweeper = Sweeper(hall, tournaments, settings)
        check_in = CheckIn(hall, channels, desks, settings.claim_after_seconds)
        hall.listeners += [channels.publish, desks.notice, flags.notice]
        store.hear = catch_up.hear
        if is_shared(engine):
            from app.live.bus import Bus  # psycopg is an optional extra

            bus = Bus(store, catch_up, attendance)
            bus.start(chores)

            @on_exit.push_async_callback
            async def say_goodbye() -> None:
                with suppress(Unavailable, TimeoutError):
                    await asyncio.wait_for(bus.say_goodbye(), 0.2)

        workers = Workers(settings.computer_workers, settings.tables_dir)
        computer = opponent.Opponent(hall, workers, chores, is_shared(engine))
        hall.on_own_change = computer.notice
        on_exit.push_async_callback(workers.close)
        analyst = Analyst(workers)
        on_exit.push_async_callback(analyst.close)
        on_exit.push_async_callback(postman.close)
        on_exit.push_async_callback(chores.stop)
        chores.start(workers.check_tables())
        chores.repeat(computer.look_for_games, opponent.LOOK_EVERY)
        chores.repeat(flags.look_ahead, LOOK_EVERY)
        chores.repeat(lobby.refresh, REFRESH_EVERY)
        chores.repeat(lobby.wake_a_few, WAKE_EVERY)
        chores.repeat(catch_up.compare, COMPARE_EVERY)
        chores.repeat(sweeper.sweep, sweeper.every)
        chores.repeat(desks.keep_up, 0)
        chores.repeat(people.see_through, RESUME_EVERY)
        chores.repeat(check_in.note_makers, check_in.every)
        chores.repeat(check_in.note_bots, check_in.every)
        chores.repeat(tournaments.resume_deleting, RESUME_EVERY)
        if settings.tournaments:
            chores.repeat(tournaments.do_what_is_due, DUE_EVERY)
            galleries.start(chores)
        site = Site(
            settings,
            hall,
            topics,
            channels,
            attendance,
            check_in,
            lobby,
            desks,
            people,
            workers,
            analyst,
            tournaments,
            galleries,
            RollCall(hall, chores),
            postman,
        )
        if settings.push:
            await postman.start(partial(compose, site), is_alone)
        yield site
