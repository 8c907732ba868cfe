"""Blocking or reporting the person behind a name or a chat message, on a page and as JSON."""

from typing import Annotated, NamedTuple, Self

from fastapi import APIRouter, Query, Request, Response
from pydantic import BaseModel, Field, model_validator
from typing_extensions import TypedDict

from app import access
from app.refusals import NotFound
from app.rooms import reports
from app.rooms.reports import MAX_REASON, Reported, Subject
from app.rooms.room import Room
from app.store import people
from app.web.http import visitors
from app.web.http.bodies import SEATED, Body, problems
from app.web.http.forms import read_form
from app.web.http.guards import rates
from app.web.http.guards.access import Access
from app.web.http.guards.limits import Limits
from app.web.http.problems import no_such_page
from app.web.http.rendering import page, redirect_to
from app.web.http.site import site_of
from app.web.room.sight import sight_in
from app.web.room.views.players import person_name
from pylos.refusals import Malformed
from pylos.text import Text

router = APIRouter()


class About(BaseModel):
    """It names a person, a room's message or seat, or a tournament's entrant."""

    person: str | None = None
    room: str | None = None
    line: int | None = None
    seat: int | None = None
    tournament: str | None = None
    entrant: int | None = None


class ReportForm(About):
    reason: str = ""
    report: bool = False
    block: bool = False


class NewReport(Body):
    person: str | None = Field(None, description="The person whose name or conduct it is about.")
    room: str | None = None
    line: int | None = Field(None, description="With `room`, the number of a chat line.")
    reason: str | None = Field(None, description=f"At most {MAX_REASON} characters.")

    @model_validator(mode="after")
    def _is_about_one_thing(self) -> Self:
        if (self.room is None) != (self.line is None) or (self.room is None) == (self.person is None):
            raise ValueError("Give either person, or room and line")
        return self


class MadeReport(TypedDict):
    id: str


class Found(NamedTuple):
    """The subject as it is stored, and what of it the asker may see."""

    subject: Subject
    name: str
    text: str | None = None
    may_block: bool = True


async def _find(request: Request, about: About) -> Found:
    site, viewer = site_of(request), visitors.viewer_of(request)
    if about.room is not None and (about.seat is not None or (about.line is not None and site.settings.chat)):
        return await _find_in_a_room(request, await site.rooms.get(about.room), about)
    if about.tournament is not None and about.entrant is not None:
        tournament = await site.tournaments.get(about.tournament)
        if (entrant := tournament.entrant(about.entrant)).state != "removed":
            reported = Reported(entrant.name, tournament=about.tournament, entrant=about.entrant)
            name = access.tournament_seen_by(viewer, tournament).entrant(about.entrant).name
            return Found(
                Subject(entrant.person, reported), name, None, access.may_block_in(viewer, tournament)
            )
    if about.person is not None:
        person = await site.read(people.fetch_merged_too, about.person)
        return Found(Subject(person.id, Reported(person.name)), access.person_seen_by(viewer, person).name)
    raise no_such_page()


async def _find_in_a_room(request: Request, room: Room, about: About) -> Found:
    sight = await sight_in(request, room)
    readable, shown = access.readable(room, sight), access.shown(room, sight)
    may_block = not room.terms.tournament or sight.kind == "member"
    if about.seat is not None:
        subject, player = reports.of_a_seat(room, about.seat, readable), shown.players[about.seat]
        return Found(subject, player.name if player else "", None, may_block)
    subject = reports.of_a_line(room, about.line or 0, readable)
    line = next((each for each in shown.chat if each.number == about.line), None)
    return Found(subject, line.name if line else "", line.text if line else None, may_block)


def _way_back(subject: Subject) -> str:
    room, tournament = subject.reported.room, subject.reported.tournament
    return f"/r/{room}" if room else f"/t/{tournament}" if tournament else f"/p/{subject.person}"


@router.get("/report", include_in_schema=False)
@Access.LINK
async def report_page(request: Request, about: Annotated[About, Query()]) -> Response:
    subject, name, text, may_block = await _find(request, about)
    if subject.person and subject.person == visitors.visitor_of(request):
        return redirect_to(request, _way_back(subject))
    return page(
        request,
        "people/report.html",
        about=about.model_dump(exclude_none=True),
        name=person_name(name),
        text=text,
        may_block=may_block and subject.person is not None,
        back=_way_back(subject),
        from_room=subject.reported.room,
        max_reason=MAX_REASON,
    )


@router.post("/report", include_in_schema=False)
@Access.LINK
@Limits(rates.REPORTS)
async def block_or_report(request: Request) -> Response:
    site, form = site_of(request), await read_form(request, ReportForm)
    try:
        subject, name, _, may_block = await _find(request, form)
    except NotFound as gone:
        if gone.code != "no_such_line" or not form.report:
            raise
        # Its writer has just chosen "Forget me". The host must still hear what happened.
        subject, name, may_block = Subject(None, Reported("", form.room)), "", False
    blocked = subject.person if form.block and may_block else None
    if not (form.report or blocked):
        raise Malformed("nothing_chosen", Text("Choose to block them, or to report them."))
    me = await visitors.ensure_person(request)
    # The block comes first, so that it holds even if the report is refused.
    if blocked:
        await site.people.block(me.id, blocked, name)
    if form.report:
        await site.moderation.report(me.id, subject, form.reason)
    notice = Text("Thank you. The host of this site will read your report.") if form.report else None
    return redirect_to(request, _way_back(subject), notice or Text("You have blocked them."))


@router.post("/api/reports", status_code=201, responses=problems(401, 404, 429), openapi_extra=SEATED)
@Access.PERSON
@Limits(rates.REPORTS)
async def report_to_the_host(request: Request, body: NewReport) -> MadeReport:
    """The site's host sees the name or line as it is now, and the lines around it."""
    me = visitors.required_person(request)
    subject = (await _find(request, About(person=body.person, room=body.room, line=body.line))).subject
    return {"id": await site_of(request).moderation.report(me.id, subject, body.reason or "")}
