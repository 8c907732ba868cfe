"""A TCP proxy on loopback that simulates a slow or broken network, for tests and benchmarks."""

import asyncio
import threading
from contextlib import suppress

from benchmarks.clients import HOST


class Relay:
    """Forwards connections to `port`, and delays the data by half of `round_trip` in each direction."""

    def __init__(self, port: int, round_trip: float) -> None:
        self._port, self.round_trip = port, round_trip
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever)
        self._writers: set[asyncio.StreamWriter] = set()
        self._is_cut = False

    def __enter__(self) -> "Relay":
        self._thread.start()
        starting = asyncio.run_coroutine_threadsafe(asyncio.start_server(self._proxy, HOST, 0), self._loop)
        self._server = starting.result()
        self.url = f"http://{HOST}:{self._server.sockets[0].getsockname()[1]}"
        return self

    def __exit__(self, *_: object) -> None:
        asyncio.run_coroutine_threadsafe(self._close(), self._loop).result()
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def cut(self) -> None:
        """Drops every open connection, and refuses new ones until `mend` is called."""
        self._is_cut = True
        self._loop.call_soon_threadsafe(self._abort_all)

    def mend(self) -> None:
        self._is_cut = False

    def _abort_all(self) -> None:
        for writer in self._writers:
            writer.transport.abort()

    async def _close(self) -> None:
        self._is_cut = True
        # Stop accepting first. A connection that is half accepted when the server closes would leak.
        self._loop.remove_reader(self._server.sockets[0].fileno())
        while others := asyncio.all_tasks() - {asyncio.current_task()}:
            self._abort_all()
            await asyncio.wait(others, timeout=0.05)
        self._server.close()

    async def _proxy(self, client_reader: asyncio.StreamReader, client: asyncio.StreamWriter) -> None:
        ends = [client]
        with suppress(OSError):
            if not self._is_cut:
                server_reader, server = await asyncio.open_connection(HOST, self._port)
                ends.append(server)
                self._writers.update(ends)
                await asyncio.gather(
                    self._forward(client_reader, server), self._forward(server_reader, client)
                )
        for end in ends:
            self._writers.discard(end)
            end.close()

    async def _forward(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        in_transit: asyncio.Queue[tuple[float, bytes]] = asyncio.Queue()

        async def deliver() -> None:
            while True:
                due, data = await in_transit.get()
                await asyncio.sleep(due - self._loop.time())
                if not data or writer.is_closing():
                    writer.close()
                    return
                writer.write(data)

        delivering = asyncio.create_task(deliver())
        with suppress(OSError):
            while data := await reader.read(65536):
                in_transit.put_nowait((self._loop.time() + self.round_trip / 2, data))
        in_transit.put_nowait((self._loop.time() + self.round_trip / 2, b""))
        await delivering
