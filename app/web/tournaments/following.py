"""Keeping a tournament's page or its screen up to date."""

from collections.abc import Callable

from fastapi import WebSocket
from markupsafe import Markup

from app.live.galleries import Gallery
from app.live.topics import Watcher
from app.tournaments.tournament import no_such_tournament
from app.web.http import sockets
from app.web.http.site import site_of
from app.web.tournaments.commands import check_they_are_on

_RELOAD = '{"reload":true}'


def time_signal(now: float) -> Markup:
    return Markup(f'<p id="sync" hx-swap-oob="outerMorph" hidden data-now="{now:.3f}"></p>')


async def follow(
    socket: WebSocket,
    watcher: Watcher,
    tournament_id: str,
    news: Callable[[Gallery], str],
    page: bool,
    boards: bool,
) -> None:
    site = site_of(socket)
    is_outdated = sockets.is_from_another_release(socket)
    is_first = True

    def update() -> str:
        nonlocal is_first
        if gallery.is_closed:
            raise no_such_tournament()
        if is_outdated:
            return _RELOAD
        html, was_first, is_first = news(gallery), is_first, False
        return f"{time_signal(site.now())}{html}" if html or was_first else ""

    check_they_are_on(socket)
    async with site.galleries.watching(tournament_id, watcher, page, boards) as gallery:
        await sockets.serve(socket, watcher, update, heartbeat=True)
