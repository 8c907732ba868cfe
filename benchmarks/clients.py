"""Minimal HTTP and WebSocket clients for loopback, cheap enough that the server is the bottleneck."""

import asyncio
import json
import zlib
from collections.abc import Awaitable, Callable
from contextlib import closing
from typing import Any, TypeVar

HOST = "127.0.0.1"
T = TypeVar("T")


class Refused(Exception):
    """The server answered with an error. The arguments are the status, request line and start of the body."""


class Http:
    """An HTTP client on one keep-alive connection."""

    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self._reader, self._writer = reader, writer

    @classmethod
    async def connect(cls, port: int, source: str = HOST) -> "Http":
        return cls(*await asyncio.open_connection(HOST, port, local_addr=(source, 0)))

    async def request(self, line: str, body: str = "", headers: str = "") -> bytes:
        data = body.encode()
        self._writer.write(
            f"{line} HTTP/1.1\r\nHost: x\r\n{headers}Content-Length: {len(data)}\r\n\r\n".encode() + data
        )
        head = await self._reader.readuntil(b"\r\n\r\n")
        reply = await self._reader.readexactly(
            int(head.partition(b"content-length: ")[2].partition(b"\r")[0] or 0)
        )
        if head[9:10] not in (b"2", b"3"):
            raise Refused(int(head[9:12]), line, reply[:300])
        return reply

    async def post(self, path: str, body: object, token: str = "") -> bytes:
        headers = f"Content-Type: application/json\r\nAuthorization: Bearer {token}\r\n"
        return await self.request(f"POST {path}", json.dumps(body), headers)

    async def json(self, path: str, body: object) -> Any:
        return json.loads(await self.post(path, body))

    def close(self) -> None:
        self._writer.close()


async def in_parallel(
    port: int, job: Callable[[Http, int], Awaitable[T]], count: int, connections: int = 32
) -> list[T]:
    """Runs `job` for each number below `count`, on several connections. Returns the results in order."""
    numbers, results = iter(range(count)), {}

    async def work() -> None:
        with closing(await Http.connect(port)) as http:
            for number in numbers:
                results[number] = await job(http, number)

    await asyncio.gather(*(work() for _ in range(connections)))
    return [results[number] for number in range(count)]


class Socket(asyncio.Protocol):
    """A WebSocket client. It offers compression as a browser does, but decompresses only with `inflate`."""

    def __init__(self, path: str, headers: str, inflate: bool) -> None:
        self._request = (
            f"GET {path} HTTP/1.1\r\nHost: x\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n{headers}"
            f"Sec-WebSocket-Key: {'A' * 22}==\r\nSec-WebSocket-Version: 13\r\n"
            "Sec-WebSocket-Extensions: permessage-deflate; client_max_window_bits\r\n\r\n"
        )
        self._buffer, self._open = b"", False
        self._inflater = zlib.decompressobj(-15) if inflate else None
        self._ready: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self.on_message: Callable[[bytes], None] = lambda _: None

    @classmethod
    async def connect(
        cls, port: int, path: str, headers: str = "", inflate: bool = False, source: str = HOST
    ) -> "Socket":
        _, socket = await asyncio.get_running_loop().create_connection(
            lambda: cls(path, headers, inflate), HOST, port, local_addr=(source, 0)
        )
        await socket._ready
        return socket

    def connection_made(self, transport: Any) -> None:
        self._transport: asyncio.Transport = transport
        transport.write(self._request.encode())

    def connection_lost(self, exc: Exception | None) -> None:
        if not self._ready.done():
            self._ready.set_exception(ConnectionError("the socket was closed before its first message"))

    def data_received(self, data: bytes) -> None:
        self._buffer += data
        if not self._open:
            if b"\r\n\r\n" not in self._buffer:
                return
            self._buffer, self._open = self._buffer.partition(b"\r\n\r\n")[2], True
        while len(self._buffer) >= 2:
            opcode, length, start = self._buffer[0] & 15, self._buffer[1], 2
            if length >= 126:
                start = 4 if length == 126 else 10
                length = int.from_bytes(self._buffer[2:start])
            if len(self._buffer) < start + length:
                return
            payload, self._buffer = self._buffer[start : start + length], self._buffer[start + length :]
            if opcode == 9:  # Answer a ping with a pong, whose mask is all zeros.
                self._transport.write(bytes([0x8A, 0x80 | length, 0, 0, 0, 0]) + payload)
            elif opcode == 1:
                if not self._ready.done():
                    self._ready.set_result(None)
                self.on_message(
                    self._inflater.decompress(payload + b"\0\0\xff\xff") if self._inflater else payload
                )

    def close(self) -> None:
        self._transport.abort()
