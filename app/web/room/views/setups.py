"""A game's options in words."""

from app.rooms.clock import DAYS, Clock
from app.web.board.colours import NAMES
from app.web.room.views.clocks import in_minutes
from pylos.computer.levels import FULL_STRENGTH, Opponent
from pylos.rules.family import game_of
from pylos.rules.game import Setup
from pylos.rules.pylos import Pylos
from pylos.text import Plural, Text

GAME_NAMES = {"pylos": "Pylos", "stratosphere": "Strat-O-Sphere"}
RULE_NAMES = {
    "basic": Text("Basic"),
    "classic": Text("Classic"),
    "official": Text("Official"),
    "expert": Text("Expert"),
}
RULE_LINES = {
    "basic": Text("Place and raise. Nothing is ever taken back."),
    "classic": Text("A square of your colour lets you take back up to two spheres."),
    "official": Text("After a square of your colour you must take back one or two spheres."),
    "expert": Text("After a square or a full line of your colour you must take back one or two spheres."),
}
RULE_ORIGINS = {
    "basic": Text("for children"),
    "classic": Text("the usual game here"),
    "official": Text("the boxed game"),
    "expert": Text("the boxed game, advanced"),
}
# benchmarks/strength.py measures these, and docs/performance.md has its table.
HANDICAP_LINES = {
    0: Text("A handicap gives the weaker player some of the stronger one's spheres. It is never rated."),
    1: Text("One sphere is worth almost one computer level: with it, Casual beats Club 4 times in 10."),
    2: Text("Two spheres are worth almost two computer levels: Casual beats Strong 4 times in 10."),
    3: Text("Three spheres are worth over two computer levels: Casual beats Strong 7 times in 10."),
}
LEVEL_NAMES = dict(
    enumerate(
        (Text("Beginner"), Text("Casual"), Text("Club"), Text("Strong"), Text("Master"), Text("Perfect")), 1
    )
)
SIDEWAYS_LINE = Text("A free sphere on level 2 or above may also move to an open cell of its own level.")
GAME_LINES = {
    "pylos": Text("Two players stack spheres. Whoever places the top one wins."),
    "stratosphere": Text("Four colours fill the pyramid level by level, and each must stay connected."),
}


_STRATOSPHERE_LINE = Text(
    "Place next to your colour or on top of it; if you can't, you fill the level. The top sphere wins."
)


SLOW_CLOCKS = {days: Plural("%(n)s day", "%(n)s days", n=days) for days in DAYS}


def opponent_name(opponent: Opponent) -> Text:
    name = LEVEL_NAMES[opponent.level]
    return (
        name if opponent.level >= FULL_STRENGTH else Text("%(name)s %(step)s", name=name, step=str(opponent))
    )


def title_of(setup: Setup) -> Text:
    if setup.rules is None:
        return Text("%(game)s", game=GAME_NAMES[setup.game])
    title = Text("Pylos %(size)s×%(size)s · %(rules)s", size=setup.size, rules=RULE_NAMES[setup.rules])
    if setup.sideways:
        title = Text("%(title)s · Sideways", title=title)
    if setup.handicap:
        colour = NAMES[Pylos.colours[setup.handicap.seat]]
        title = Text("%(title)s · %(colour)s +%(n)s", title=title, colour=colour, n=setup.handicap.spheres)
    return title


def days_a_move(days: int) -> Text:
    return Plural("%(n)s day a move", "%(n)s days a move", n=days)


def clock_label(clock: Clock) -> Text:
    if clock.days:
        return days_a_move(clock.days)
    light, dark = (round(seconds / 60, 2) for seconds in clock.initial)
    if light == dark:
        return Text("%(minutes)s+%(seconds)s", minutes=light, seconds=clock.increment)
    return Text("%(light)s/%(dark)s+%(seconds)s", light=light, dark=dark, seconds=clock.increment)


def basics_of(setup: Setup) -> list[Text]:
    """What every game of its kind has in common, for somebody who has not played one."""
    running_out = Text("Whoever runs out of spheres loses. Moving one up to a higher level saves one.")
    return [GAME_LINES[setup.game], *([running_out] if setup.rules else [])]


def unusual_lines(setup: Setup, clock: Clock | None, is_set_up: bool) -> list[Text]:
    """Say what somebody who knows the ordinary game must learn before they sit down."""
    if not setup.rules:
        return []
    ordinary = lines_of(game_of().setup, None, rated=False)
    lines = [line for line in lines_of(setup, clock, rated=False) if line not in ordinary]
    return [*lines, Text("The game begins from the position on the board.")] if is_set_up else lines


def lines_of(setup: Setup, clock: Clock | None, rated: bool) -> list[Text]:
    lines = [RULE_LINES[setup.rules] if setup.rules else _STRATOSPHERE_LINE]
    if not setup.rules:
        lines.append(Text("The one discard skips a turn, to escape a fill."))
    if setup.sideways:
        lines.append(SIDEWAYS_LINE)
    if setup.handicap:
        own, theirs = game_of(*setup).start.reserves
        lines.append(
            Text(
                "Handicap: Light begins with %(light)s spheres, and Dark with %(dark)s.",
                light=own,
                dark=theirs,
            )
        )
    if clock and clock.days:
        lines.append(Text("Clock: %(days)s. Whoever takes longer loses.", days=days_a_move(clock.days)))
    elif clock:
        light, dark = map(in_minutes, clock.initial)
        plus = clock.increment
        lines.append(
            Text("Clock: %(time)s each, plus %(plus)s s a move.", time=light, plus=plus)
            if light == dark
            else Text(
                "Clock: %(light)s for Light and %(dark)s for Dark, plus %(plus)s s a move.",
                light=light,
                dark=dark,
                plus=plus,
            )
        )
    if rated:
        lines.append(Text("This game is rated, and has no undo."))
    return lines
