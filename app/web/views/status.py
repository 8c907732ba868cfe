"""How things stand, in each viewer's own terms."""

from typing import NamedTuple

from app.rooms.room import Room
from app.rules.game import Outcome, Prompt
from app.rules.history import MAX_PLIES
from app.text import Text
from app.web.drawing.colours import colour_name, player_name


class Status(NamedTuple):
    headline: Text
    hint: Text | None = None


def status_of(room: Room, seats: tuple[int, ...], prompt: Prompt | None = None) -> Status:
    if room.result:
        return _result(room, room.result, seats)
    if room.status == "waiting":
        return _waiting(room, seats)
    colour = colour_name(room.game, room.turn)
    if room.turn not in seats:
        return Status(Text("%(colour)s is thinking", colour=colour), _while_waiting(room, seats))
    your_move = Text("Your move, %(colour)s", colour=colour) if len(seats) > 1 else Text("Your move")
    if prompt and prompt.stage == "move" and room.history.positions.count(prompt.position) > 1:
        return Status(your_move, Text("This position has come up twice. A third time is a draw."))
    return prompted(prompt, your_move) if prompt else Status(your_move)


def _while_waiting(room: Room, seats: tuple[int, ...]) -> Text | None:
    if not seats:
        return Text("You are watching.")
    player = room.players[room.turn]
    return (
        Text("Waiting for %(name)s.", name=player.name)
        if player and player.name and not player.level
        else None
    )


def prompted(prompt: Prompt, your_move: Text) -> Status:
    if prompt.stage == "lifted":
        return Status(Text("Choose where it goes"), Text("Moving a sphere saves one in your reserve."))
    if prompt.stage == "take_back":
        return _take_back(prompt)
    if prompt.stage == "fill":
        hint = Text(
            "No empty cell is connected to your colour, so you fill this level, "
            "with %(n)s from your reserve.",
            n=prompt.highlight.bit_count(),
        )
        return Status(your_move, hint)
    kinds = {choice.kind for choice in prompt.choices}
    if "place" not in kinds:
        return Status(your_move, Text("Your reserve is empty. Pick a ringed sphere to move."))
    if "lift" in kinds:
        return Status(your_move, Text("Place a sphere on a dot, or pick a ringed sphere to move."))
    return Status(your_move, Text("Place a sphere on any dot."))


def _take_back(prompt: Prompt) -> Status:
    if len(prompt.steps) > 1:
        if not prompt.choices:
            return Status(Text("Nothing more to take back"), Text("Press Done to end your turn."))
        return Status(Text("Take back one more?"), Text("Pick another ringed sphere, or press Done."))
    if prompt.done:
        return Status(
            Text("Take back up to two spheres"),
            Text("You made a square! Pick ringed spheres, or press Done to take none."),
        )
    return Status(
        Text("Take back one or two spheres"), Text("Your square or line earns it. Pick from the ringed ones.")
    )


def _waiting(room: Room, seats: tuple[int, ...]) -> Status:
    empty = len(room.empty_seats)
    if not seats:
        free = Text("A seat is free") if empty == 1 else Text("%(n)s seats are free", n=empty)
        name = next((player.name for player in room.players if player and player.name), None)
        return Status(Text("%(name)s invites you to a game", name=name), free) if name else Status(free)
    if empty == 1:
        return Status(Text("Waiting for a friend"))
    return Status(Text("Waiting for %(n)s more players", n=empty))


def _result(room: Room, result: Outcome, seats: tuple[int, ...]) -> Status:
    if result.winner is None:
        return _NO_WINNER[result.reason]
    colour, winner = colour_name(room.game, result.winner), player_name(room, result.winner)
    loser = player_name(room, (result.winner + 1) % room.game.seats)
    reasons = {
        "resignation": Text("%(loser)s resigned.", loser=loser),
        "time": Text("%(loser)s ran out of time.", loser=loser),
        "left": Text("%(loser)s left the game.", loser=loser),
        "recorded": _AS_RECORDED,
        "apex": Text("%(winner)s placed the apex, the top sphere.", winner=winner),
        "no_moves": Text(
            "%(loser)s has no spheres left and no move, so %(winner)s finishes the pyramid.",
            loser=loser,
            winner=winner,
        ),
    }
    if seats == (result.winner,):
        return Status(Text("You win as %(colour)s", colour=colour), reasons[result.reason])
    return Status(Text("%(colour)s wins", colour=colour), reasons[result.reason])


_DRAW = Text("Draw")
_AS_RECORDED = Text("So the record says.")
_NO_WINNER = {
    "agreement": Status(_DRAW, Text("By agreement.")),
    "left": Status(_DRAW, Text("One player left, and the other called it a draw.")),
    "recorded": Status(_DRAW, _AS_RECORDED),
    "resignation": Status(Text("No winner"), Text("A player resigned, which ends this game.")),
    "aborted": Status(Text("Aborted"), Text("The game was called off before it began.")),
    "abandoned": Status(Text("Abandoned"), Text("Nobody moved for a long time.")),
    "unfinished": Status(Text("Unfinished"), Text("The record stops before the end of the game.")),
    "repetition": Status(_DRAW, Text("By repetition: the same position came up three times.")),
    "length": Status(_DRAW, Text("By length: the game reached %(n)s plies.", n=MAX_PLIES)),
}
