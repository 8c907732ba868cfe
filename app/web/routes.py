from app.web.home import api as home_api
from app.web.home import new_room
from app.web.home import page as home
from app.web.http import api_docs, assets, health, installing, language_switch
from app.web.people import api as people_api
from app.web.people import devices, links, me, pairing, profile, subscriptions
from app.web.records import api as records_api
from app.web.records import page as records
from app.web.room import api, api_commands, buttons, chat, computer, hints, live, moves, next_game, passes
from app.web.room import page as room
from app.web.study import routes as study
from app.web.tournaments import routes as tournaments

# Routers are tried in order, so the busiest come first.
ROUTERS = [
    module.router
    for module in (
        moves,
        api,
        room,
        live,
        assets,
        installing,
        buttons,
        chat,
        home,
        new_room,
        home_api,
        tournaments,
        people_api,
        pairing,
        me,
        profile,
        devices,
        subscriptions,
        links,
        study,
        next_game,
        passes,
        records,
        language_switch,
        api_commands,
        computer,
        hints,
        records_api,
        api_docs,
        health,
    )
]
