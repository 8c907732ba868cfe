"""Every router but that of moves. They are tried in order, so the busiest come first."""

from app.web.admin import access, moderating, names, overview, rescue
from app.web.home import api as home_api
from app.web.home import codes, one_device, tv
from app.web.home import page as home
from app.web.http import api_docs, assets, health, installing, language_switch
from app.web.people import api as people_api
from app.web.people import devices, links, me, pairing, privacy, profile, recovery, reports, subscriptions
from app.web.records import api as records_api
from app.web.records import page as records
from app.web.room import api, api_commands, buttons, chat, embed, hints, live, next_game, passes, pictures
from app.web.room import page as room
from app.web.study import routes as study
from app.web.tournaments import routes as tournaments

_PLAYING = api, room, live, assets, installing, buttons, chat, home, home_api, tournaments
_PEOPLE = people_api, pairing, me, profile, devices, subscriptions, links, recovery, codes, reports, privacy
_OTHERS = study, hints, one_device, next_game, passes, pictures, embed, tv, api_commands, records, records_api
_THE_SITE = language_switch, api_docs, health, access, moderating, names, overview, rescue
ROUTERS = [module.router for module in (*_PLAYING, *_PEOPLE, *_OTHERS, *_THE_SITE)]
