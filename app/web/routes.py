"""Every router but that of moves. They are tried in order, so the busiest come first."""

from app.web.home import api as home_api
from app.web.home import codes, one_device
from app.web.home import page as home
from app.web.http import api_docs, assets, health, installing, language_switch
from app.web.people import api as people_api
from app.web.people import devices, links, me, pairing, profile, subscriptions
from app.web.records import api as records_api
from app.web.records import page as records
from app.web.room import api, api_commands, buttons, chat, hints, live, next_game, passes
from app.web.room import page as room
from app.web.study import analysis_page, learn_pages, puzzle_pages, retries, review_page, worksheet
from app.web.study import api as study_api
from app.web.tournaments import routes as tournaments

_PLAYING = api, room, live, assets, installing, buttons, chat, home, home_api, tournaments
_PEOPLE = people_api, pairing, me, profile, devices, subscriptions, links
# `/puzzles/{id}` comes after `/puzzles/sheet` and `/puzzles/mistakes`, which it would also match.
_STUDYING = analysis_page, review_page, learn_pages, worksheet, retries, puzzle_pages, study_api, hints
_OTHERS = (
    codes,
    one_device,
    next_game,
    passes,
    api_commands,
    records,
    records_api,
    language_switch,
    api_docs,
    health,
)
ROUTERS = [module.router for module in (*_PLAYING, *_PEOPLE, *_STUDYING, *_OTHERS)]
