"""Feeds, on a source whose reads the test can hold up."""

import asyncio
from contextlib import AsyncExitStack

import pytest

from app.live.feeds import Feeds, Watcher
from app.live.tasks import Tasks
from app.refusals import NotFound


class Numbers(Feeds):
    def __init__(self):
        super().__init__(Tasks())
        self.stored, self.reads, self.at_once = 1, 0, None
        self.may_answer = asyncio.Event()
        self.may_answer.set()

    async def read(self, key):
        self.reads, found = self.reads + 1, self.stored
        await self.may_answer.wait()
        if found is None:
            raise NotFound("gone", "It was deleted.")
        return found

    def pace(self, value):
        return self.at_once

    def is_urgent(self, watcher, before, after):
        return watcher.holder == "host"


def run(scenario):
    async def main():
        numbers = Numbers()
        async with asyncio.timeout(30), AsyncExitStack() as stack:

            async def watch(holder=None):
                watcher = Watcher(holder)
                feed = await stack.enter_async_context(numbers.watching("key", watcher))
                watcher.woken.clear()
                return watcher, feed

            await scenario(numbers, watch)
        assert numbers.watched == {}

    asyncio.run(main())


async def until(condition):
    while not condition():  # noqa: ASYNC110 (the state has no event)
        await asyncio.sleep(0)


def test_a_change_during_the_first_read_is_not_lost():
    async def scenario(numbers, watch):
        numbers.may_answer.clear()
        joining = asyncio.create_task(watch())
        await until(lambda: numbers.reads)
        numbers.stored = 2
        numbers.invalidate("key")
        numbers.may_answer.set()
        _, feed = await joining
        await until(lambda: feed.value == 2)
        assert numbers.reads == 2

    run(scenario)


def test_a_crowd_that_joins_together_shares_its_reads():
    async def scenario(numbers, watch):
        numbers.may_answer.clear()
        asyncio.get_running_loop().call_later(0.01, numbers.may_answer.set)
        joined = await asyncio.gather(*(watch() for _ in range(100)))
        assert (numbers.reads, {feed.value for _, feed in joined}) == (2, {1})

    run(scenario)


def test_pacing_wakes_a_few_at_a_time_and_an_urgent_watcher_at_once():
    async def scenario(numbers, watch):
        numbers.at_once = 2
        crowd = [(await watch())[0] for _ in range(5)]
        host, feed = await watch("host")
        feed.publish(2)
        assert (host.woken.is_set(), sum(each.woken.is_set() for each in crowd)) == (True, 2)
        await asyncio.gather(*(each.woken.wait() for each in crowd))
        assert feed.behind == {}

    run(scenario)


def test_a_deleted_value_wakes_its_watchers_and_raises():
    async def scenario(numbers, watch):
        watcher, feed = await watch()
        numbers.stored = None
        numbers.invalidate("key")
        await watcher.woken.wait()
        with pytest.raises(NotFound, match="deleted"):
            _ = feed.value

    run(scenario)
