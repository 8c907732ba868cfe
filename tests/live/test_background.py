import asyncio
from dataclasses import replace

from app.live.background.computer_player import ComputerPlayer
from app.live.presence import PresenceTracker
from app.live.room_feeds import RoomFeeds
from app.live.rooms import Rooms
from app.live.tasks import Tasks
from app.refusals import Conflict
from app.rooms import computer, seats
from app.store.database import connect
from app.store.events import RoomChanged
from app.store.migrate import migrate
from app.store.store import Store
from pylos.computer.levels import Opponent
from pylos.rules.family import game_of
from pylos.rules.history import History


class Thinker:
    """Stands in for the workers, which can't be made to err."""

    def __init__(self, move):
        self.move = move

    def end_if_idle_for(self, seconds):
        pass

    async def choose_move(self, history, level, seconds, hurry=False, if_idle=False, origin=None):
        if if_idle:
            await asyncio.Future()
        return self.move, 0


def room_of(room_id, *holders):
    room = seats.new_room(room_id, History.of(game_of()), 0, host="host")
    for holder in holders:
        room = seats.sit(room, 0, holder, seat=1)
    return computer.fill_seats(room, 0, "host", Opponent(1))


def first_move(tmp_path, thinker, waiting):
    """Returns the first move that the computer makes among the games that wait after a restart."""

    async def main():
        engine, tasks = connect(f"sqlite:///{tmp_path}/pylos.db"), Tasks()
        migrate(engine)
        store, moved = Store(engine), asyncio.get_running_loop().create_future()
        rooms = Rooms(store)
        await asyncio.gather(*map(rooms.add, waiting))
        store.events.on(RoomChanged, lambda event: moved.set_result(event.room))
        feeds = RoomFeeds(store, tasks, rooms, PresenceTracker(store))
        tasks.repeat(ComputerPlayer(store, tasks, rooms, feeds, thinker).resume_games, 0.01)
        try:
            return (await asyncio.wait_for(moved, 30)).history.moves[0]
        finally:
            await tasks.stop()
            await store.close()

    return asyncio.run(main())


def test_an_illegal_move_of_the_computers_is_logged_and_the_game_goes_on(tmp_path, caplog):
    assert first_move(tmp_path, Thinker("4a1"), [room_of("AAAAAAAA", "ada")]).startswith("1")
    assert caplog.text.count("room AAAAAAAA: the computer chose '4a1'") == 1


def test_no_heap_of_the_computers_own_games_hides_a_persons(tmp_path):
    heap = [replace(room_of(f"{number:08}"), active_at=number + 1) for number in range(1100)]
    assert first_move(tmp_path, Thinker("1a1"), [room_of("AAAAAAAA", "ada"), *heap]) == "1a1"


def test_a_refused_task_is_logged(caplog):
    async def refused():
        raise Conflict("unforeseen", "no")

    async def main():
        tasks = Tasks()
        tasks.start(refused())
        await asyncio.sleep(0)
        await tasks.stop()

    asyncio.run(main())
    assert "a background task was refused: unforeseen" in caplog.text
