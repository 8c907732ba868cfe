"""The host's reports, bans and log."""

from typing import Annotated, Literal

from fastapi import APIRouter, Form, Request, Response
from fastapi.responses import RedirectResponse
from sqlalchemy import Connection

from app.dates import moment
from app.people.codes import id_in
from app.refusals import NotFound
from app.store import admin, bans, people, queries, reports
from app.store.store import DatabaseDamaged
from app.web.admin.access import PATH, admin_page
from app.web.http.cookies import leave_notice
from app.web.http.guards.access import Access
from app.web.http.site import site_of
from app.web.http.visitors import person_of

router = APIRouter(prefix=PATH, include_in_schema=False)

REPORTS_SHOWN, LOG_SHOWN = 50, 100
Action = Literal["dismiss", "remove-line", "reset-name", "delete-room", "ban"]


def back_to(request: Request, path: str, notice: str) -> Response:
    response = RedirectResponse(PATH + path, 303)
    leave_notice(request, response, notice)
    return response


def when(at: float) -> str:
    return f"{moment(at)[:16].replace('T', ' ')} UTC"


@router.get("")
@Access.HOST
async def open_reports(request: Request) -> Response:
    def read(connection: Connection) -> dict[str, object]:
        waiting = reports.waiting(connection, REPORTS_SHOWN)
        named = {one for report in waiting for one in (report.person, report.reporter) if one}
        rooms = [report.reported.room for report in waiting if report.reported.room]
        return {
            "reports": waiting,
            "count": reports.count_waiting(connection),
            "people": people.fetch_many(connection, named),
            "with_a_device": bans.reports_to_ban_by(connection),
            "rooms": queries.versions(connection, rooms),
        }

    try:
        context = await site_of(request).read(read)
    except DatabaseDamaged:
        return back_to(request, "/server", "")
    return admin_page(request, "admin/reports.html", when=when, me=person_of(request), **context)


@router.post("/reports/{report_id}")
@Access.HOST
async def act(
    request: Request,
    report_id: str,
    action: Annotated[Action, Form()] = "remove-line",
    line: Annotated[int | None, Form()] = None,
) -> Response:
    """The report stays open until it is dismissed, since one may call for several actions."""
    moderation = site_of(request).moderation
    if not (report := await moderation.find(report_id)):
        return back_to(request, "", "The report is closed.")
    reported, done = report.reported, "This report has no such thing."
    if action == "dismiss":
        await moderation.dismiss(report)
        return back_to(request, "", "The report is closed.")
    if action == "remove-line" and reported.room and (line or reported.line):
        if chosen := next((each for each in reported.lines if each.number == (line or reported.line)), None):
            await moderation.remove_line(reported.room, chosen)
        done = "The line is removed."
    elif action == "reset-name" and reported.name:
        await moderation.reset_name(report)
        await site_of(request).names.reload()
        done = "The name is reset, and can't be typed again."
    elif action == "delete-room" and reported.room:
        await moderation.delete_series(reported.room)
        done = "The room is deleted."
    elif action == "ban":
        await moderation.ban_reported(report)
        done = "They are banned."
    return back_to(request, f"#report-{report.id}", done)


@router.get("/bans")
@Access.HOST
async def list_bans(request: Request) -> Response:
    return admin_page(request, "admin/bans.html", bans=await site_of(request).read(bans.everybody))


@router.post("/bans")
@Access.HOST
async def ban_or_lift(
    request: Request, person: Annotated[str, Form()], lift: Annotated[bool, Form()] = False
) -> Response:
    moderation, person_id = site_of(request).moderation, id_in(person)
    try:
        await (moderation.unban if lift else moderation.ban)(person_id)
    except NotFound:
        return back_to(request, "/bans", "There is no such ban." if lift else "There is no such person.")
    return back_to(request, "/bans", "The ban is lifted." if lift else "They are banned.")


@router.get("/log")
@Access.HOST
async def show_log(request: Request) -> Response:
    entries = await site_of(request).read(admin.latest, LOG_SHOWN)
    return admin_page(request, "admin/log.html", entries=entries, when=when)
