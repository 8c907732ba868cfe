"""A person's next step, in the words of the home page's card and of the button after a game."""

from typing import NamedTuple

from markupsafe import Markup

from app.people.progress import STEPS, Progress
from app.rooms.computer import counts_for_the_ladder, opponent_of
from app.rooms.inbox import Inbox
from app.study.course import next_chapter
from app.study.next_step import Kind, next_step
from app.web.board.colours import NAMES
from app.web.http.rendering import fragment
from app.web.room.views.remarks import AT_STAKE
from app.web.room.views.setups import RULE_NAMES, opponent_name
from pylos.text import Text, joined


class NextStep(NamedTuple):
    kind: Kind
    label: Text
    why: Text
    url: str | None = None
    """Without one, the step is a new game with `rules`."""
    rules: str = ""


def step_for(progress: Progress, kind: Kind) -> NextStep:
    if kind == "daily":
        return NextStep(kind, Text("Puzzle of the day"), Text("Find the winning move."), "/puzzles/daily")
    if kind == "mistakes":
        why = Text("Find better moves in the game that you lost.")
        return NextStep(kind, Text("Retry my mistakes"), why, f"/puzzles/mistakes?room={progress.to_retry}")
    if kind == "chapter" and (chapter := next_chapter(progress)):
        label = Text("Learn: %(chapter)s", chapter=chapter.title)
        return NextStep(kind, label, Text("A chapter takes a few minutes."), f"/learn/{chapter.name}")
    colour = NAMES[("light", "dark")[progress.seat]]
    label = Text("Play %(level)s as %(colour)s", level=opponent_name(progress.opponent), colour=colour)
    rules = [] if progress.rules == "classic" else [Text("Rules: %(name)s.", name=RULE_NAMES[progress.rules])]
    at_stake = Text("You have reached the top step.") if progress.opponent == STEPS[-1] else AT_STAKE
    return NextStep("opponent", label, joined(*rules, at_stake), rules=progress.rules)


def unfinished_game(inbox: Inbox) -> NextStep | None:
    """A game that counts for the ladder is finished before another is offered."""
    for room in inbox.games:
        if (opponent := opponent_of(room, room.seats_of(inbox.person))) and counts_for_the_ladder(room):
            label = Text("Go on against %(level)s", level=opponent_name(opponent))
            return NextStep("opponent", label, Text("Your game is waiting for you."), f"/r/{room.id}")
    return None


def news_of(progress: Progress) -> Text | None:
    if not progress.has_moved_down:
        return None
    return Text("After two losses, your step is now %(level)s.", level=opponent_name(progress.opponent))


def next_step_part(language: str, progress: Progress | None) -> Markup:
    """Render the main button after a game against the computer. Without `progress` there is none."""
    step = progress and step_for(progress, next_step(progress))
    return fragment(language, "room/next_step.html", step=step, news=progress and news_of(progress))
