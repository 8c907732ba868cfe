"""A FastAPI app that does no work, run with the site's uvicorn settings. It serves as a baseline."""

import socket

import uvicorn
from fastapi import FastAPI, Request, WebSocket
from pydantic import BaseModel

from app.hosting.serve import BACKLOG, allow_many_sockets, configured

app = FastAPI(openapi_url=None)
sockets: set[WebSocket] = set()


class Move(BaseModel):
    move: str
    ply: int


@app.post("/move")
async def move(body: Move) -> dict[str, int]:
    return {"ply": body.ply + 1}


@app.post("/broadcast")
async def broadcast(request: Request) -> None:
    text = (await request.body()).decode()
    for each in list(sockets):
        await each.send_text(text)


@app.websocket("/live")
async def live(each: WebSocket) -> None:
    await each.accept()
    await each.send_text("hello")
    sockets.add(each)
    while (await each.receive())["type"] != "websocket.disconnect":
        pass
    sockets.discard(each)


if __name__ == "__main__":
    allow_many_sockets()
    with socket.create_server(("127.0.0.1", 0), backlog=BACKLOG) as listener:
        print(f"http://127.0.0.1:{listener.getsockname()[1]}", flush=True)
        uvicorn.Server(configured(app)).run([listener])
