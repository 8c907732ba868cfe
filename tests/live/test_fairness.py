import asyncio
import time

import pytest

from app import fairness
from app.fairness import Client, CpuBudget, FairSemaphore, current_client, run_in_thread
from app.refusals import TooOften


def test_addresses_take_turns_each_with_its_most_urgent_first_and_exhibitions_last():
    served = []

    async def main():
        turns = FairSemaphore(1)

        async def ask(address, rank, if_idle=False):
            current_client.set(Client(address))
            async with turns.acquire(rank, if_idle):
                served.append((address, rank))
                await asyncio.sleep(0)

        heavy = [ask("heavy", rank) for rank in (5, 4, 3, 2)]
        await asyncio.gather(heavy[0], ask("nobody", 0, if_idle=True), *heavy[1:], ask("other", 9))

    asyncio.run(main())
    assert served == [("heavy", 5), ("heavy", 2), ("other", 9), ("heavy", 3), ("heavy", 4), ("nobody", 0)]


def test_an_address_that_holds_its_share_of_the_places_lets_others_pass():
    served = []

    async def main():
        turns, may_finish = FairSemaphore(2, each=1), asyncio.Event()

        async def ask(address):
            current_client.set(Client(address))
            async with turns.acquire():
                served.append(address)
                await (may_finish.wait() if address == "heavy" else asyncio.sleep(0))

        heavy = asyncio.gather(*map(ask, ["heavy"] * 3))
        await asyncio.wait_for(asyncio.gather(ask("other"), ask("other")), 5)
        may_finish.set()
        await asyncio.wait_for(heavy, 5)

    asyncio.run(main())
    assert served == ["heavy", "other", "other", "heavy", "heavy"]


def test_a_cancelled_wait_loses_no_place():
    async def main():
        turns = FairSemaphore(1)

        async def ask():
            async with turns.acquire():
                return "served"

        async with turns.acquire():
            early, late = asyncio.create_task(ask()), asyncio.create_task(ask())
            await asyncio.sleep(0)
            early.cancel()
        late.cancel()  # after it was given the place
        return await asyncio.wait_for(ask(), 5)

    assert asyncio.run(main()) == "served"


def burn():
    until = time.thread_time() + 0.3
    while time.thread_time() < until:
        pass


async def on_the_loop():
    await asyncio.sleep(0)
    burn()


async def only_waiting():
    await asyncio.to_thread(burn)


@pytest.mark.parametrize(
    ("work", "is_charged"), [(on_the_loop, True), (lambda: run_in_thread(burn), True), (only_waiting, False)]
)
def test_an_address_pays_for_its_work_and_not_for_its_waiting(monkeypatch, work, is_charged):
    monkeypatch.setattr(fairness, "LONGEST_WAIT", 0)
    monkeypatch.setattr(fairness, "SHARE", 0.001)

    async def main():
        budget = CpuBudget()
        current_client.set(Client("somebody", budget))
        await budget.run(work())
        try:
            await budget.run(asyncio.sleep(0))
        except TooOften:
            return True
        return False

    assert asyncio.run(main()) == is_charged
