"""Algorithms that choose pairs: minimum-cost matching, and the round-robin schedule."""

from collections.abc import Iterable, Mapping, Sequence

import rustworkx

from app.tournaments.tournament import Pair

BYE = -1
"""The stand-in opponent of the player who is left over in an odd field."""


def sorted_pair(one: int, other: int) -> Pair:
    return (one, other) if one < other else (other, one)


def cheapest_pairs(costs: Mapping[Pair, int]) -> list[Pair]:
    """Returns as many pairs as possible, and among such choices the one with the lowest total cost."""
    graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
    players, max_cost = sorted({one for pair in costs for one in pair}), max(costs.values(), default=0)
    nodes = dict(zip(players, graph.add_nodes_from(players), strict=True))
    graph.add_edges_from([(nodes[a], nodes[b], max_cost + 1 - cost) for (a, b), cost in costs.items()])
    chosen = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    return sorted(sorted_pair(players[one], players[other]) for one, other in chosen)


def neighbours(order: Sequence[int], count: int) -> Iterable[Pair]:
    """Pairs each player with the next `count`. Matching a large field is slow if all pairs are tried."""
    return (
        sorted_pair(one, other) for at, one in enumerate(order) for other in order[at + 1 : at + 1 + count]
    )


def berger_rounds(players: Sequence[int]) -> list[list[Pair]]:
    """Schedules a round robin by Berger's method, which keeps each player's colours within one game."""
    *ring, hub = [*players, BYE] if len(players) % 2 else players
    rounds = []
    for number, own in enumerate(ring):
        pairs = [(own, hub) if number % 2 else (hub, own)]
        for apart in range(1, len(ring) // 2 + 1):
            pair = ring[(number + apart) % len(ring)], ring[number - apart]
            pairs.append(pair if apart % 2 else pair[::-1])
        rounds.append(pairs)
    return rounds
