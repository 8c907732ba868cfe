"""Mines the puzzles from seeded games of levels 1 to 3: `scripts/uv run -m scripts.mine_puzzles`.

It needs the table of `pylos solve`. `puzzle_at` says what makes a position a puzzle. A puzzle that has
been released stays, since people hold links to it.
"""

import json
from collections import Counter
from collections.abc import Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor

from app.study.collection import PUZZLES, every_puzzle, id_for, write_puzzles
from app.study.puzzles import Puzzle, PuzzleTurn
from app.study.themes import themes_of
from benchmarks.strength import GAME, games_among, solved
from pylos.computer.book import key_of
from pylos.computer.exact import values_of
from pylos.computer.search.counting import clear_variation, clearest_move, reserve_leads
from pylos.judging.reasons import Tally, reason_against, shows_a_loss
from pylos.rules.history import History
from pylos.rules.notation import read_move
from pylos.text import Text

GAMES = 4800
FIRST_SEED = 1_000_000
LONGEST_WIN, DEEPEST, NODES = 35, 6, 50_000_000
DIFFICULTY_AT_DEPTH = (1, 2, 3, 4, 5, 5)
FEWEST_WRONG = 2
PLAYED_OUT = 7
"""A puzzle whose win takes at most this many plies is played to the end."""
MAX_OF_A_KIND = 130


def depth_needed(history: History, right: list[str]) -> int | None:
    """Returns the depth from which counting spheres prefers a right move to every wrong one.

    Among the greater depths only the even ones must agree, since the odd ones leave out a reply.
    """
    sees = [
        max(leads[move] for move in right) > max(lead for move, lead in leads.items() if move not in right)
        for leads in reserve_leads(history, DEEPEST, NODES)
    ]
    return next(
        (depth for depth in range(1, DEEPEST + 1) if sees[depth - 1] and all(sees[(depth - 1) | 1 :: 2])),
        None,
    )


def turn_at(history: History, plies: int) -> PuzzleTurn | None:
    """Builds one turn of a puzzle, or `None` if a wrong move has no short reason and would seem arbitrary."""
    lookup = solved().value
    answer = clearest_move(history, reserve_leads(history, max(2, plies), NODES)[-1], lookup)
    variation, turn = clear_variation(history, answer, plies, lookup, NODES), PuzzleTurn({answer: ""}, {})
    for move, value in values_of(history, lookup).items():
        own = variation if move == answer else clear_variation(history, move, plies, lookup, NODES)
        if value.outcome != "win" and not shows_a_loss(Tally(history, own), Tally(history, variation)):
            return None
        (turn.right if value.outcome == "win" else turn.wrong)[move] = " ".join(own[1:])
    return turn


def turns_from(history: History, plies: int) -> list[PuzzleTurn]:
    """Builds a puzzle's turns, until the game is won or the first spheres are saved."""
    if not (turn := turn_at(history, plies)):
        return []
    variation = turn.variation_of(turn.answer)
    tally = Tally(history, variation)
    if len(variation) < 3 or not (tally.is_won or (tally.saved_by(0) and not tally.saved_at(0))):
        return [turn]
    rest = turns_from(history.continued(variation[:2]), plies - 2)
    return rest and [turn, *rest]


def puzzle_at(history: History) -> Puzzle | None:
    value = solved().value(history.position)
    if value.outcome != "win" or not value.plies or not 1 < value.plies <= LONGEST_WIN:
        return None
    values = values_of(history, solved().value)
    right = [move for move in values if values[move].outcome == "win"]
    is_one_idea = len({read_move(history.game.pyramid, move).target for move in right}) == 1
    if not is_one_idea or len(values) - len(right) < FEWEST_WRONG:
        return None
    if not (depth := depth_needed(history, right)):
        return None
    plies = max(4, depth + depth % 2, value.plies + 1 if value.plies <= PLAYED_OUT else 0)
    if not (turns := turns_from(history, plies)):
        return None
    first = turns[0]
    variation, wrong = first.variation_of(first.answer), [first.variation_of(move) for move in first.wrong]
    themes = themes_of(history, variation, 2 * len(turns) - 1, wrong)
    if not (themes and Tally(history, variation).is_ahead):
        return None
    answers = json.dumps(turns, separators=(",", ":"))
    puzzle_id, difficulty = id_for(key_of(history.position)), DIFFICULTY_AT_DEPTH[depth - 1]
    return Puzzle(puzzle_id, difficulty, tuple(themes), value.plies, " ".join(history.moves), answers)


def puzzles_in(moves: tuple[str, ...]) -> list[Puzzle]:
    """Mines one game. It stops at the first repeated position, so repetition never affects a puzzle."""
    game, found, ply = History.of(GAME, moves), [], 0
    while ply < game.ply and len(set(game.positions[: ply + 1])) > ply:
        if puzzle := puzzle_at(game.until(ply)):
            found.append(puzzle)
        # The next few positions would only repeat this puzzle's solution.
        ply += 5 if puzzle else 1
    return found


def balanced(puzzles: Iterable[Puzzle]) -> Iterator[Puzzle]:
    """Limits the puzzles of each difficulty and set of themes, so common kinds don't crowd out the rest."""
    kinds: Counter[object] = Counter()
    for puzzle in {puzzle.id: puzzle for puzzle in puzzles}.values():
        kinds[kind := (puzzle.difficulty, puzzle.themes)] += 1
        if kinds[kind] <= MAX_OF_A_KIND:
            yield puzzle


def can_be_shown(puzzle: Puzzle) -> bool:
    """Whether the puzzle seems fair: at most half of its wrong tries need the answer's later moves shown."""
    history, first = puzzle.history, puzzle.turns[0]
    answer = first.variation_of(first.answer)
    shown = [
        reason_against(history, first.variation_of(move), answer, Text("")).variation for move in first.wrong
    ]
    return 2 * sum(variation[0] == first.answer and len(variation) > 1 for variation in shown) <= len(shown)


if __name__ == "__main__":
    solved()
    with ProcessPoolExecutor() as pool:
        played = [game.moves for game in games_among((1, 1, 2, 3), GAMES, FIRST_SEED)]
        games = pool.map(puzzles_in, played, chunksize=10)
        mined = {
            puzzle.id: puzzle
            for puzzle in balanced(puzzle for game in games for puzzle in game)
            if can_be_shown(puzzle)
        }
    kept = mined | (every_puzzle() if PUZZLES.exists() else {})
    write_puzzles(kept.values())
    print(f"{len(kept):,} puzzles in {PUZZLES.stat().st_size:,} bytes")
    print(sorted(Counter(puzzle.difficulty for puzzle in kept.values()).items()))
    print(Counter(str(theme) for puzzle in kept.values() for theme in puzzle.themes))
