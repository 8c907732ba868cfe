"""The form for a new tournament."""

from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse

from app.rooms.terms import Chat
from app.tournaments.commands import BETWEEN_ROUNDS
from app.tournaments.conditions import validated
from app.tournaments.formats import FORMATS, MAX_MINUTES, MAX_ROUNDS
from app.tournaments.tournament import Conditions, FormatName
from app.web.http import visitors
from app.web.http.forms import number_in, read_form
from app.web.http.guards import rates
from app.web.http.guards.access import Access
from app.web.http.guards.limits import Limits
from app.web.http.languages import language_of
from app.web.http.rendering import page, redirect_to, render
from app.web.http.site import site_of
from app.web.http.time_zones import today_for
from app.web.room.form import CLOCKS, GameForm
from app.web.room.views import setups
from app.web.tournaments.views import words
from pylos.refusals import Malformed, Refusal
from pylos.rules.family import SIZES, game_of
from pylos.text import Text

router = APIRouter(include_in_schema=False)


class Form(GameForm):
    title: str = ""
    format: FormatName = "swiss"
    rounds: str = "5"
    double: bool = False
    length: str = "45"
    clock: str = "5+3"
    size: int = 4
    rules: str = "classic"
    chat: Chat = "phrases"
    first_move: str = "60"
    automatic: bool = False
    bots: bool = False

    def conditions(self) -> Conditions:
        """The form sends the fields of every format, though it shows only one's."""
        setting = FORMATS[self.format].setting
        return validated(
            Conditions(
                self.format,
                game_of("pylos", self.size, self.rules, self.sideways).setup,
                None if self.clock == "days" else self.clock_for(),
                int(number_in(self.rounds)) if setting == "rounds" else 1,
                self.double and setting == "double",
                number_in(self.length) if setting == "minutes" else 1,
                self.chat,
                number_in(self.first_move),
                self.rated,
                self.bots,
            )
        )

    def estimate(self) -> Text:
        try:
            return words.estimate_of(self.conditions())
        except Malformed as refusal:
            return refusal.text


def _page(request: Request, form: Form, fault: Refusal | None = None) -> Response:
    return page(
        request,
        "tournaments/new.html",
        status=422 if fault else 200,
        form=form,
        fault=fault,
        estimate=form.estimate(),
        formats=FORMATS,
        setups=setups,
        sizes=SIZES,
        clocks=CLOCKS,
        max_rounds=MAX_ROUNDS,
        max_minutes=MAX_MINUTES,
        between_rounds=BETWEEN_ROUNDS,
    )


@router.get("/tournaments/new")
@Access.TOURNAMENT
async def new_tournament(request: Request) -> Response:
    return _page(request, Form())


@router.post("/tournaments/estimate")
@Access.TOURNAMENT
async def estimate(request: Request) -> Response:
    form = await read_form(request, Form)
    return HTMLResponse(render(language_of(request), "tournaments/estimate.html", estimate=form.estimate()))


@router.post("/tournaments")
@Access.TOURNAMENT
@Limits(rates.TOURNAMENTS)
async def make_a_tournament(request: Request) -> Response:
    form = await read_form(request, Form)
    try:
        conditions, between = form.conditions(), BETWEEN_ROUNDS if form.automatic else None
        host = await visitors.ensure_person(request)
        made = await site_of(request).tournaments.open(
            host, form.title, conditions, between, today_for(request)
        )
    except Malformed as refusal:
        return _page(request, form, refusal)
    return redirect_to(request, f"/t/{made.id}")
