from app.web import assets, health
from app.web.api import computer as api_computer
from app.web.api import records as api_records
from app.web.api import rooms as api_rooms
from app.web.api import table as api_table
from app.web.pages import (
    api_docs,
    computer,
    home,
    language,
    learn,
    new_room,
    passes,
    records,
    room,
    table,
    turns,
)

HOT_ROUTES = api_rooms.hot.routes
# Tried in order, so the busiest come first.
ROUTERS = [
    module.router
    for module in (
        api_rooms,
        turns,
        room,
        table,
        home,
        new_room,
        learn,
        passes,
        records,
        language,
        api_table,
        api_computer,
        computer,
        api_records,
        api_docs,
        assets,
        health,
    )
]
