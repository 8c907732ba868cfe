"""The store, on SQLite and on PostgreSQL."""

import asyncio
import threading
import time
from dataclasses import fields, replace
from types import SimpleNamespace

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import func, select, update
from sqlalchemy.exc import IntegrityError

from app.fairness import Client, current_client
from app.live.background.scheduler import let_flags_fall
from app.live.rooms import Rooms
from app.rooms import chat, endings, moves, offers, passes, pauses
from app.rooms.changes import Change
from app.rooms.clock import new_clock
from app.rooms.room import Room
from app.store import events, queries, removals, schema, site_time
from app.store.database import UnusableDatabase, connect
from app.store.events import DeviceChanged, GameEnded, PersonChanged, RoomChanged, emit
from app.store.migrate import migrate
from app.store.rooms import Outdated, change_rooms, lock_rooms, save
from app.store.rows import Details
from app.store.store import Store
from pylos.rules.game import Outcome, Reason
from tests.rooms.making import after, room_with


@pytest.fixture
def engine(database_url):
    engine = connect(database_url)
    migrate(engine)
    yield engine
    engine.dispose()


@pytest.fixture
def with_store(engine):
    def run(scenario):
        async def main():
            store = Store(engine)
            try:
                await scenario(store)
            finally:
                await store.close()

        asyncio.run(main())

    return run


async def load(store, room_id, known=None):
    return (await store.read(queries.fetch, room_id, known)).room(known)


def test_the_models_and_the_migrations_agree(engine):
    with engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), schema.metadata) == []


def test_every_field_of_a_room_has_a_place():
    stored = {*schema.rooms.c.keys(), *Details.__annotations__, "history", "chat"}
    assert {field.name for field in fields(Room)} <= stored


def test_a_database_from_a_newer_release_is_refused(engine):
    with engine.begin() as connection:
        connection.exec_driver_sql("UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(UnusableDatabase, match="newer release"):
        migrate(engine)


def test_a_room_comes_back_as_it_was_stored(with_store):
    async def scenario(store):
        rooms = Rooms(store)
        room = await rooms.add(room_with("", new_clock((60.5, 30), 2), opening="1a1"))
        for command in (
            lambda room, now: after(room, "1b1 1c1", now),
            lambda room, now: chat.say(room, "ada", "ada", "'; -- %s 🙂"),
            lambda room, now: chat.say(room, "eve", "eve", "psst", "Eve"),
            lambda room, now: passes.issue(room, now, "bob", "code"),
            lambda room, now: offers.make(room, now, "ada", "undo"),
            lambda room, now: offers.accept(room, now, "bob", "undo"),
            lambda room, now: endings.resign(room, now, "ada"),
            lambda room, now: offers.make(offers.make(room, now, "ada", "rematch"), now, "bob", "rematch"),
        ):
            earlier, room = room, await rooms.change(room.id, command)
            assert await load(store, room.id) == room
            assert await load(store, room.id, earlier) == room
        assert (await store.read(queries.fetch, room.rematch_id)).room().seats_of("ada") == (1,)

        rematch = await load(store, room.rematch_id)
        assert [(line.seat, line.name) for line in rematch.chat] == [(1, "Ada"), (None, "Eve")]

        for room_id in (room.id, room.rematch_id):
            assert await store.write(removals.delete_room, room_id, 0)
        count = select(func.count()).select_from(schema.chat)
        assert await store.read(lambda connection: connection.scalar(count)) == 0

    with_store(scenario)


def test_one_failing_write_does_not_fail_the_others_in_its_batch(with_store):
    async def scenario(store):
        rooms = [replace(room_with(), id=f"AAAAAAA{number}") for number in range(6)]
        await store.save(*(Change(None, room) for room in rooms))
        writes = [[Change(room, replace(after(room, "1a1"), version=2))] for room in rooms]
        writes[1] = [Change(replace(rooms[1], version=7), writes[1][0].after)]
        writes[4].append(Change(None, rooms[0]))

        # While the writer is held up, all six gather into one batch.
        entered, held = threading.Event(), threading.Event()
        holding = asyncio.create_task(store.write(lambda _: entered.set() or held.wait()))
        await asyncio.to_thread(entered.wait)
        commits = asyncio.gather(*(store.save(*each) for each in writes), return_exceptions=True)
        asyncio.get_running_loop().call_soon(held.set)
        outcomes = [type(outcome) for outcome in await commits]
        await holding
        assert outcomes == [list, Outdated, list, list, IntegrityError, list]
        assert [(await load(store, room.id)).ply for room in rooms] == [1, 0, 1, 1, 0, 1]

    with_store(scenario)


def test_a_stale_cache_neither_refuses_a_good_move_nor_overwrites_one(with_store):
    async def scenario(store):
        other_store = Store(store.engine)
        one, other = Rooms(store), Rooms(other_store)
        room = await one.add(room_with())
        await other.change(room.id, lambda room, now: moves.play(room, now, "ada", "1a1", 0))
        await one.change(room.id, lambda room, now: moves.play(room, now, "bob", "1b1", 1))
        room = await other.change(room.id, lambda room, now: chat.say(room, "ada", "ada", "hi"))
        assert (room.history.moves, room.chat_count) == (("1a1", "1b1"), 1)
        await other_store.close()

    with_store(scenario)


def test_only_gaps_in_which_no_server_was_alive_count_as_downtime(engine):
    with engine.begin() as connection:
        pulses = [(1000, 0), (1001, 3), (1000.5, 3), (1011, 3), (1011.5, 0)]
        assert [site_time.record(connection, now, grace).seconds for now, grace in pulses] == [
            0,
            0,
            0,
            10,
            10.5,
        ]


def test_a_stall_is_given_back_once_however_many_processes_report_it(engine):
    with engine.begin() as connection:
        site_time.record(connection, 1000, 3)
        reports = [(1002, [(1000, 1002)]), (1002, [(1000.5, 1002)]), (1010, [(1003, 1009)])]
        assert [site_time.record(connection, now, 3, stalls).seconds for now, stalls in reports] == [2, 2, 10]


def test_events_come_after_the_commit_and_never_from_a_failed_transaction(with_store):
    def emitting(connection, person, fails):
        emit(connection, [PersonChanged(person)])
        if fails:
            raise Outdated

    async def scenario(store):
        heard = []
        for kind in (PersonChanged, RoomChanged, GameEnded):
            store.events.on(kind, lambda event: heard.append((type(event), event.id)))
        with pytest.raises(Outdated):
            await store.write(emitting, "lost", fails=True)
        await store.write(emitting, "kept", fails=False)
        room = await Rooms(store).add(room_with())
        await Rooms(store).change(room.id, lambda room, now: endings.resign(room, now, "ada"))
        assert heard[0] == (PersonChanged, "kept")
        assert (heard.count((GameEnded, room.id)), (PersonChanged, "lost") in heard) == (1, False)

    with_store(scenario)


def test_a_change_inside_a_larger_transaction_lets_a_due_flag_fall_first(with_store):
    async def scenario(store):
        room = await Rooms(store).add(room_with("1a1 1b1", new_clock((60, 60), 0)))
        await store.write(change_rooms, [room.id], pauses.pause, 61, {})
        assert (await load(store, room.id)).result == Outcome(1, Reason.TIME)

    with_store(scenario)


def test_a_heap_of_due_flags_falls_past_a_damaged_room(with_store):
    async def scenario(store):
        late = [replace(room_with("1a1 1b1", new_clock((60, 60), 0)), id=f"{n:08}") for n in range(60)]
        await store.save(*(Change(None, room) for room in late))
        damage = update(schema.rooms).where(schema.rooms.c.id == late[0].id).values(moves="9z9")
        await store.write(lambda connection: connection.execute(damage))
        await let_flags_fall(store, Rooms(store))
        assert await store.read(queries.out_of_time, store.now(), set(), 100) == [late[0].id]

    with_store(scenario)


@pytest.mark.parametrize("how", ["read", "write"])
def test_an_address_pays_for_its_work_in_a_database_thread(with_store, how):
    def burn(_connection):
        until = time.thread_time() + 0.05
        while time.thread_time() < until:
            pass

    async def scenario(store):
        bill = []
        current_client.set(Client("somebody", SimpleNamespace(charge=bill.append)))
        await getattr(store, how)(burn)
        assert sum(bill) >= 0.05

    with_store(scenario)


@pytest.mark.slow
def test_another_process_learns_a_move_from_its_event_and_reads_any_other_change(postgres, monkeypatch):
    url = postgres.new_database()
    migrate(engine := connect(url))

    async def main(listener):
        here, there = Store(engine), Store(engine)
        ours, theirs, shown = Rooms(here), Rooms(there), []
        room = await ours.add(room_with("1a1", new_clock((60, 60), 2)))
        await theirs.get(room.id)
        there.events.on(RoomChanged, lambda event: event.room and shown.append(event.room))
        listener.execute(f"LISTEN {events.CHANNEL}")
        moved = await ours.change(room.id, lambda room, now: moves.play(room, now, "bob", "1b1", 1))
        spoken = await ours.change(room.id, lambda room, now: chat.say(room, "ada", "ada", "hi"))
        await here.write(emit, [DeviceChanged(f"{number:064}") for number in range(300)])
        devices = []
        there.events.on(DeviceChanged, devices.append)
        monkeypatch.setattr(events, "PROCESS", "another process"[: len(events.PROCESS)])
        for notice in listener.notifies(timeout=30):
            there.events.deliver(*events.from_payload(notice.payload))
            if len(devices) == 300:
                break
        assert (shown, theirs.is_current(moved), len(devices)) == ([moved], False, 300)
        assert await theirs.get(room.id) == spoken
        await asyncio.gather(here.close(), there.close())

    with postgres.connect(url, autocommit=True) as listener:
        asyncio.run(main(listener))


def test_rooms_are_locked_in_the_order_in_which_they_are_updated(engine):
    """A database in English sorts `a` before `B`, and Python after it."""
    room_ids = ["aaaaaaaa", "BBBBBBBB", "cccccccc", "DDDDDDDD"]
    with engine.begin() as connection:
        save(connection, [Change(None, replace(room_with(), id=room_id)) for room_id in room_ids])
        assert list(lock_rooms(connection, room_ids, {})) == sorted(room_ids)
