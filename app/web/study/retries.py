"""The pages on which players retry the mistakes from their own games."""

from dataclasses import replace
from functools import partial
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response

from app.refusals import NotFound
from app.rooms.room import Room
from app.web.board.colours import colour_name
from app.web.http import visitors
from app.web.http.forms import read_form
from app.web.http.guards.access import Access
from app.web.http.languages import language_of
from app.web.http.problems import from_htmx
from app.web.http.rendering import page, redirect_to
from app.web.http.site import site_of
from app.web.room.hints import check_may_be_helped
from app.web.room.sight import seen
from app.web.room.views.next_step import step_for
from app.web.study.analysis_shared import ANALYSIS_TIMEOUT, moves_in
from app.web.study.course_pages import own_progress
from app.web.study.exercise_shared import ExerciseForm, render_exercise
from app.web.study.summaries import LATEST_GAMES, latest_games, progress_of
from app.web.study.views.exercise import ANSWER, Exercise, Feedback
from app.web.study.views.mistakes import opponent_at, refusal_of, words_on_a_try
from pylos.judging.mistakes import Mistake
from pylos.judging.moments import Review
from pylos.judging.reasons import reason_against
from pylos.judging.verdicts import verdict_on
from pylos.rules.harms import harm_of
from pylos.text import Text

router = APIRouter(include_in_schema=False)

PLIES_FOLLOWED = 6


def _id_of(room: Room, mistake: Mistake) -> str:
    return f"{room.id}:{mistake.ply}"


async def _review_of(request: Request, room: Room, wait: float | None) -> Review | None:
    return (await site_of(request).analyst.review(room, wait)).found


def _waiting(request: Request) -> Response:
    response = page(request, "study/reviewing.html")
    response.headers["refresh"] = "0"
    return response


@router.get("/puzzles/mistakes")
@Access.ANYBODY
async def next_mistake(request: Request, room: str = "", after: int = -1) -> Response:
    """Redirects to the next uncorrected mistake: in `room` after the one at `after`, then in recent games."""
    site, person = site_of(request), visitors.person_of(request)
    await check_may_be_helped(request)
    if person:
        if room and person.progress.to_retry == room:
            await site.people.change_progress(person.id, partial(replace, to_retry=None))
        solved = (await progress_of(request)).solved
        versions = await latest_games(request, person.id)
        ids = list(versions)
        wanted = {room: 0} | {
            each: versions[each] for each in ids[ids.index(room) + 1 if room in ids else 0 :]
        }
        for game in await site.rooms.get_many(wanted):
            if not (game.game.duel and game.result and game.ply and (seats := game.seats_of(person.id))):
                continue
            if not (review := await _review_of(request, game, ANALYSIS_TIMEOUT)):
                return _waiting(request)
            mistakes = review.plainest_first
            plies = [each.ply for each in mistakes]
            for mistake in mistakes[plies.index(after) + 1 if game.id == room and after in plies else 0 :]:
                if game.history.mover(mistake.ply) in seats and _id_of(game, mistake) not in solved:
                    return redirect_to(request, f"/r/{game.id}/mistakes/{mistake.ply}")
    step = step_for(own_progress(request), "opponent")
    return page(request, "study/no_mistakes.html", games=LATEST_GAMES, has_retried=bool(room), step=step)


@router.get("/r/{room_id}/mistakes/{number}")
@Access.LINK
async def retry_page(
    request: Request, room_id: str, number: int, form: Annotated[ExerciseForm, Query()]
) -> Response:
    return await _respond(request, room_id, number, form)


@router.post("/r/{room_id}/mistakes/{number}")
@Access.LINK
async def retry(request: Request, room_id: str, number: int) -> Response:
    return await _respond(request, room_id, number, await read_form(request, ExerciseForm))


async def _respond(request: Request, room_id: str, number: int, form: ExerciseForm) -> Response:
    site = site_of(request)
    room = await seen(request, await site.rooms.get(room_id))
    await check_may_be_helped(request)
    is_a_page = request.method == "GET" and not from_htmx(request)
    if not (review := await _review_of(request, room, ANALYSIS_TIMEOUT if is_a_page else None)):
        return _waiting(request)
    if not (
        room.game.duel and (mistake := next((each for each in review.mistakes if each.ply == number), None))
    ):
        raise NotFound("no_such_mistake", Text("The review finds no mistake at that move."))
    before, is_an_attempt = room.history.until(number), False
    if request.method == "POST":
        turn = form.turn_in(before)
        if is_an_attempt := bool(turn.move or "ask" in await request.form()):
            form = ExerciseForm(moves=turn.move) if turn.move else ExerciseForm(help=ANSWER)
        else:
            form.taps = " ".join(turn.taps)
    moves = before.continued(moves_in(form.moves)[:1], number + 1).moves[number:]
    feedback = await _feedback(request, room, review, mistake, moves, form.help)
    if is_an_attempt and (person := visitors.person_of(request)) and room.seats_of(person.id):
        await site.people.record_attempt(person.id, _id_of(room, mistake), feedback.state == "solved")
    fields: dict[str, object] = {"moves": " ".join(moves), "help": form.help}
    exercise = Exercise(
        f"/r/{room.id}/mistakes/{number}", fields, feedback, form.ply, form.taps, language_of(request)
    )
    return render_exercise(request, exercise, "retry", room=room, number=number)


async def _feedback(
    request: Request, room: Room, review: Review, mistake: Mistake, moves: tuple[str, ...], help: int
) -> Feedback:
    before, compared = room.history.until(mistake.ply), mistake.compared
    played, feedback_with = room.history.moves[mistake.ply], partial(Feedback, history=before)
    if not moves:
        headline = Text(
            "Find a better move for %(colour)s", colour=colour_name(room.game, before.position.turn)
        )
        if help:
            shown = Text("Try %(move)s, shown in blue.", move=compared.better)
            return feedback_with(None, headline=headline, words=(shown,), marked=(compared.better, None))
        shown = Text("In the game it was %(move)s, in red.", move=played)
        return feedback_with(None, headline=headline, words=(shown,), marked=(None, played))
    tried, opponent = moves[0], opponent_at(room.history, mistake.ply)
    verdict = verdict_on(tried, played, review.looks[mistake.ply].moves)
    words = words_on_a_try(room.history, mistake, tried, verdict, opponent)
    if verdict.is_right:
        return feedback_with("solved", headline=Text("Better!"), words=words, variation=moves)
    lines = moves, tuple[str, ...]([compared.better])
    if is_deep := not harm_of(room.game, before.position, tried, compared.better):
        follow = partial(site_of(request).analyst.line_after, before, plies=PLIES_FOLLOWED)
        lines = await follow(tried), await follow(compared.better)
    reason = reason_against(before, *lines, opponent, mistake.was_lost_anyway)
    if is_deep and reason.kind:
        words = *words[:-1], reason.words
    # The reason's variation may start with the better move, which must not be given away.
    line = reason.variation if reason.variation[0] == tried else lines[0]
    return feedback_with("wrong", headline=refusal_of(tried, verdict), words=words, variation=line)
