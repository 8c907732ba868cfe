"""A slow line on loopback, for tests and benchmarks."""

import asyncio
import threading
from contextlib import suppress

from benchmarks.clients import HOST


class Relay:
    """Passes every byte on in order, half of `round_trip` late."""

    def __init__(self, port: int, round_trip: float) -> None:
        self._port, self.round_trip = port, round_trip
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever)
        self._writers: set[asyncio.StreamWriter] = set()
        self._is_cut = False

    def __enter__(self) -> "Relay":
        self._thread.start()
        starting = asyncio.run_coroutine_threadsafe(asyncio.start_server(self._join, HOST, 0), self._loop)
        self._server = starting.result()
        self.url = f"http://{HOST}:{self._server.sockets[0].getsockname()[1]}"
        return self

    def __exit__(self, *_: object) -> None:
        asyncio.run_coroutine_threadsafe(self._close(), self._loop).result()
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def cut(self) -> None:
        """Breaks every connection, and each new one until `mend`."""
        self._is_cut = True
        self._loop.call_soon_threadsafe(self._break_all)

    def mend(self) -> None:
        self._is_cut = False

    def _break_all(self) -> None:
        for writer in self._writers:
            writer.transport.abort()

    async def _close(self) -> None:
        self._is_cut = True
        # A connection that is still being accepted when its server closes would never be closed itself.
        self._loop.remove_reader(self._server.sockets[0].fileno())
        while others := asyncio.all_tasks() - {asyncio.current_task()}:
            self._break_all()
            await asyncio.wait(others, timeout=0.05)
        self._server.close()

    async def _join(self, near_reader: asyncio.StreamReader, near: asyncio.StreamWriter) -> None:
        ends = [near]
        with suppress(OSError):
            if not self._is_cut:
                far_reader, far = await asyncio.open_connection(HOST, self._port)
                ends.append(far)
                self._writers.update(ends)
                await asyncio.gather(self._pass_on(near_reader, far), self._pass_on(far_reader, near))
        for end in ends:
            self._writers.discard(end)
            end.close()

    async def _pass_on(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        on_the_way: asyncio.Queue[tuple[float, bytes]] = asyncio.Queue()

        async def deliver() -> None:
            while True:
                due, data = await on_the_way.get()
                await asyncio.sleep(due - self._loop.time())
                if not data or writer.is_closing():
                    writer.close()
                    return
                writer.write(data)

        delivering = asyncio.create_task(deliver())
        with suppress(OSError):
            while data := await reader.read(65536):
                on_the_way.put_nowait((self._loop.time() + self.round_trip / 2, data))
        on_the_way.put_nowait((self._loop.time() + self.round_trip / 2, b""))
        await delivering
