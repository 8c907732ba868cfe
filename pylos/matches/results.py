"""What came of a match."""

import math
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from pylos.game import Game, history_of
from pylos.rules.game import Outcome, Reason

_Z = 1.96


class Played(NamedTuple):
    """Seats alternate between the players, so `number` says who had which."""

    number: int
    start: Game
    moves: tuple[str, ...]
    winner: int | None
    cause: str | None = None
    """Why the player to move lost without making one."""

    def player_at(self, seat: int) -> int:
        return (seat + self.number) % 2

    @property
    def points(self) -> float:
        return 0.5 if self.winner is None else float(self.player_at(self.winner) == 0)

    def game(self, with_its_end: bool = True) -> Game:
        history = history_of(self.start).continued(self.moves)
        forfeit = Outcome(self.winner, Reason.ADJUDICATED) if self.cause and with_its_end else None
        return Game(history, forfeit)


class Fault(NamedTuple):
    """A game that a player lost by an error, an illegal move or the time limit."""

    number: int
    player: str
    cause: str
    game: Game
    """The game as the player was given it."""

    def __str__(self) -> str:
        return (
            f"Game {self.number}: {self.player} {self.cause}\n{self.game}\nMoves: {' '.join(self.game.moves)}"
        )


def _elo(score: float) -> float:
    return (
        400 * math.log10(score / (1 - score))
        if 1e-9 < score < 1 - 1e-9
        else math.copysign(math.inf, score - 0.5)
    )


@dataclass(frozen=True, repr=False)
class MatchResult:
    """Every figure is for the first player."""

    names: tuple[str, str]
    seed: int
    is_complete: bool
    """It is false after Ctrl-C."""
    _played: tuple[Played, ...]

    @property
    def wins(self) -> int:
        return sum(each.points == 1 for each in self._played)

    @property
    def draws(self) -> int:
        return sum(each.points == 0.5 for each in self._played)

    @property
    def losses(self) -> int:
        return sum(each.points == 0 for each in self._played)

    @property
    def score(self) -> float:
        """From 0 to 1, with a draw as a half."""
        return (self.wins + self.draws / 2) / len(self._played) if self._played else 0.5

    @property
    def by_colour(self) -> dict[str, float]:
        points: dict[str, list[float]] = {}
        for each in self._played:
            points.setdefault(" and ".join(each.start.colours[each.number % 2 :: 2]), []).append(each.points)
        return {colour: sum(own) / len(own) for colour, own in points.items()}

    @property
    def elo(self) -> float:
        return _elo(self.score)

    @property
    def elo_interval(self) -> tuple[float, float]:
        """The 95 % interval, by Wilson's method, which also works when one player wins every game."""
        count, score = len(self._played), self.score
        spread = _Z * math.sqrt(count * score * (1 - score) + _Z**2 / 4)
        low, high = ((count * score + _Z**2 / 2 + way * spread) / (count + _Z**2) for way in (-1, 1))
        return _elo(low), _elo(high)

    @cached_property
    def games(self) -> list[Game]:
        """The first player has seat 0 in the first, and they take turns."""
        return [each.game() for each in self._played]

    @cached_property
    def faults(self) -> list[Fault]:
        return [
            Fault(each.number + 1, self.names[each.player_at(game.turn)], each.cause, game)
            for each in self._played
            if each.cause
            for game in [each.game(with_its_end=False)]
        ]

    def save(self, folder: str | Path) -> None:
        """Write a record of each game. No file is overwritten."""
        Path(folder).mkdir(parents=True, exist_ok=True)
        for each, game in zip(self._played, self.games, strict=True):
            names = [self.names[each.player_at(seat)] for seat in range(len(game.colours))]
            with Path(folder, f"game-{each.number + 1:04}.txt").open("x", encoding="utf-8") as file:
                file.write(game.record(names))

    def __repr__(self) -> str:
        return f"<MatchResult: {self.wins} wins, {self.draws} draws, {self.losses} losses>"

    def __str__(self) -> str:
        low, high, elo = (
            f"{each:+.0f}" if math.isfinite(each) else "unbounded" for each in (*self.elo_interval, self.elo)
        )
        colours = ", ".join(f"{score:.1%} as {colour}" for colour, score in self.by_colour.items())
        stopped = "" if self.is_complete else ", stopped early"
        lines = [
            f"{self.names[0]} against {self.names[1]}, seed {self.seed}{stopped}",
            f"Games: {len(self._played)}. Wins: {self.wins}. Draws: {self.draws}. Losses: {self.losses}.",
            f"Score: {self.score:.1%} ({colours})",
            f"Elo difference: {elo} (95 % interval: {low} to {high})",
        ]
        if self.faults:
            lines += ["", f"Games lost by a fault: {len(self.faults)}."]
            # One of each kind is enough to mend it.
            kinds = {(each.player, each.cause.split()[0]): each for each in reversed(self.faults)}
            lines += [f"\n{each}" for each in sorted(kinds.values(), key=lambda each: each.number)]
        return "\n".join(lines if self._played else lines[:2])
