"""Looking ahead as a player counts: by the spheres in reserve, a few plies deep.

Its lines are chosen to show something, which perfect play often puts off until nobody can follow.
"""

from app.computer.exact import Known, value_of
from app.computer.levels import Level
from app.computer.search.deepening import Search
from app.rules.history import History

NODES = 60_000
TELLING_PLIES = (6, 8, 10)


def counts(history: History, depth: int, nodes: int = NODES) -> list[dict[str, int]]:
    """At each depth up to this one, every move's lead in spheres, in hundredths."""
    search = Search(history, Level(depth, min(nodes, NODES), error=0, playouts=0), plain=True)
    return list(search.weigh(search.moves, nodes))


def telling_line(
    history: History, move: str, plies: int, known: Known, nodes: int = NODES
) -> tuple[str, ...]:
    """The move, and then each side saving all it can without letting go of an outcome that is known."""
    start, history = history.ply, history.play(move)
    while (left := start + plies - history.ply) > 0 and not history.outcome:
        history = history.play(most_telling(history, counts(history, max(2, left), nodes)[-1], known))
    return history.moves[start:]


def telling_lines(history: History, move: str, better: str, known: Known) -> list[tuple[str, ...]]:
    """For both moves: the shortest in which the better saves more spheres, or else simply the shortest."""

    def leads(line: tuple[str, ...]) -> list[int]:
        """After the reply, and at the end."""
        reserves = (history.continued(line[:plies]).position.reserves for plies in (2, len(line)))
        return [each[history.position.turn] - each[1 - history.position.turn] for each in reserves]

    tried = []
    for plies in TELLING_PLIES if history.game.has_few_moves else TELLING_PLIES[:1]:
        tried.append(lines := [telling_line(history, each, plies, known) for each in (move, better)])
        has_ended = min(map(len, lines)) < plies
        if has_ended or any(own < best for own, best in zip(*map(leads, lines), strict=True)):
            return lines
    return tried[0]


def most_telling(history: History, leads: dict[str, int], known: Known) -> str:
    value = known(history.position)
    for lead in sorted(set(leads.values()), reverse=True):
        moves = [move for move in leads if leads[move] == lead]
        if not value:
            return moves[0]
        values = {move: worth for move in moves if (worth := value_of(history, move, known))}
        best = max(values, key=lambda move: values[move].merit, default=None)
        if best and values[best].outcome == value.outcome:
            return best
    return max(leads, key=leads.__getitem__)
