"""Adding players who have no device: one name at once, and a list after the host has checked it."""

from typing import Annotated, NamedTuple

from fastapi import APIRouter, Form, Request, Response
from fastapi.responses import HTMLResponse

from app.refusals import Conflict
from app.tournaments import class_list
from app.tournaments.entries import MAX_LISTED, told_apart
from app.tournaments.tournament import Tournament
from app.web.http.guards.access import Access
from app.web.http.languages import language_of
from app.web.http.problems import from_htmx
from app.web.http.rendering import page, redirect_to, render
from app.web.http.site import site_of
from app.web.tournaments.access import hosted, personal_viewer
from app.web.tournaments.buttons import Typed, run
from app.web.tournaments.views.words import heading_of
from pylos.refusals import Malformed
from pylos.text import Text
from pylos.typed import MAX_NAME, one_line, plain_form

router = APIRouter(prefix="/t/{tournament_id}", include_in_schema=False)

MAX_COLUMNS = 30
Numbers = Annotated[list[int], Form(default_factory=list)]


class Line(NamedTuple):
    name: str
    is_taken_in: bool
    note: Text | None = None


def _checked(tournament: Tournament, lines: list[Line]) -> list[Line]:
    """Give a namesake a number, which the host can change, and say so."""
    unique = iter(
        told_apart([line.name for line in lines if line.is_taken_in and line.name], tournament.entrants)
    )
    checked = []
    for line in lines:
        if not line.is_taken_in:
            checked.append(line)
        elif not line.name:
            checked.append(line._replace(note=Text("Type a name.")))
        elif (name := next(unique)) != line.name:
            checked.append(Line(name, True, Text("Two have this name. Tell them apart.")))
        elif len(name) > MAX_NAME:
            checked.append(Line(name, True, Text("A name can have at most %(n)s characters.", n=MAX_NAME)))
        else:
            checked.append(line)
    return checked


_IS_HERE = Text("Somebody of this name is here already. Tick this if it is another pupil.")


def _proposal(tournament: Tournament, pasted: class_list.ClassList, columns: list[int]) -> list[Line]:
    """A list that is pasted again, with one pupil more, must not double the class."""
    here, lines = _names_in(tournament), []
    for at, (name, row) in enumerate(zip(pasted.names(columns), pasted.rows, strict=True)):
        if at < pasted.headings or name.endswith(":"):
            lines.append(Line(name or one_line(" ".join(row)), False, Text("This looks like a heading.")))
        elif plain_form(name) in here:
            here.remove(plain_form(name))
            lines.append(Line(name, False, _IS_HERE))
        else:
            lines.append(Line(name, True))
    return _checked(tournament, lines)


def _names_in(tournament: Tournament) -> set[str]:
    return {plain_form(each.name) for each in tournament.entrants if each.name and each.state != "removed"}


def _shown(
    request: Request,
    tournament: Tournament,
    text: str,
    columns: list[int],
    lines: list[Line] | None = None,
    fault: Text | None = None,
) -> Response:
    pasted = class_list.read(text)
    if not pasted.rows:
        raise Malformed("no_name", Text("Type a name."))
    if len(pasted.rows) > MAX_LISTED:
        raise Malformed("too_many_names", Text("A list can have at most %(n)s lines.", n=MAX_LISTED))
    columns = columns or pasted.columns
    samples = [
        ", ".join([cell for cell in cells if cell][:2])
        for cells in zip(*pasted.rows[max(0, pasted.headings - 1) :], strict=True)
    ]
    context = {
        "heading": heading_of(tournament),
        "text": text,
        "columns": [(sample[:30], at in columns) for at, sample in enumerate(samples[:MAX_COLUMNS])],
        "lines": lines or _proposal(tournament, pasted, columns),
        "fault": fault,
    }
    if from_htmx(request):
        return HTMLResponse(render(language_of(request), "tournaments/class_list.html", **context))
    return page(request, "tournaments/class_list_page.html", 200, **context)


@router.post("/wooden")
@Access.TOURNAMENT
async def add_or_propose(request: Request, tournament_id: str, column: Numbers, name: Typed = "") -> Response:
    """The field takes one name, or a pasted list."""
    if not class_list.is_a_list(name):
        return await run(request, tournament_id, "wooden", name)
    return _shown(request, await hosted(request, tournament_id), name, column)


@router.post("/wooden/list")
@Access.TOURNAMENT
async def add_the_list(
    request: Request, tournament_id: str, column: Numbers, taken: Numbers, name: Typed = ""
) -> Response:
    """All of it is added, or nothing. Whatever needs the host's eye is shown again."""
    tournament, form = await hosted(request, tournament_id), await request.form()
    typed = [one_line(str(each)) for each in form.getlist("line")[:MAX_LISTED]]
    lines = [Line(each, at in taken) for at, each in enumerate(typed)]
    names = [line.name for line in lines if line.is_taken_in]
    is_a_second_tap = names == [each.name for each in tournament.entrants[-len(names) :] if not each.person]
    if not is_a_second_tap:
        if (checked := _checked(tournament, lines)) != lines:
            return _shown(request, tournament, name, column, checked, Text("Nobody has been added yet."))
        try:
            await site_of(request).tournaments.run(tournament_id, personal_viewer(request), "wooden", names)
        except (Conflict, Malformed) as refusal:
            return _shown(request, tournament, name, column, lines, refusal.text)
    done = Text("Players added: %(n)s.", n=len(names))
    if from_htmx(request):
        return HTMLResponse(render(language_of(request), "tournaments/class_list.html", lines=(), done=done))
    return redirect_to(request, f"/t/{tournament_id}", done)
