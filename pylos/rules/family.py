"""Looks up a game by its options, and explains why an unsupported choice is refused."""

from functools import cache

from pylos.refusals import Malformed
from pylos.rules import stratosphere
from pylos.rules.game import Game, Handicap
from pylos.rules.pylos import RULE_SETS, Pylos
from pylos.rules.pyramid import sphere_count
from pylos.text import Text, quoted

GAMES = ("pylos", "stratosphere")
SIZES = (3, 4, 7, 8)
MAX_HANDICAP = 3

_pylos = cache(Pylos)
_STRATOSPHERE = stratosphere.StratOSphere()


def game_of(
    game: str | None = None,
    size: int | None = None,
    rules: str | None = None,
    sideways: bool | None = None,
    handicap: Handicap | None = None,
) -> Game:
    if game == "stratosphere":
        if size not in (None, stratosphere.SIZE):
            raise Malformed("unknown_size", Text("Strat-O-Sphere has one size: 6."))
        if rules is not None or sideways:
            raise not_an_option("sideways" if rules is None else "rules")
        if handicap:
            raise not_an_option("handicap")
        return _STRATOSPHERE
    if game not in (None, "pylos"):
        raise Malformed(
            "unknown_game",
            Text("There is no game %(game)s. Choose from: %(all)s.", game=quoted(game), all=", ".join(GAMES)),
        )
    if size is not None and size not in SIZES:
        raise Malformed("unknown_size", _why_not_size(size))
    if rules is not None and rules not in RULE_SETS:
        raise Malformed(
            "unknown_rules",
            Text(
                "There is no rule set %(rules)s. Choose from: %(all)s.",
                rules=quoted(rules),
                all=", ".join(RULE_SETS),
            ),
        )
    if handicap and not (handicap.seat in (0, 1) and 1 <= handicap.spheres <= MAX_HANDICAP):
        raise Malformed("bad_handicap", Text("A handicap gives one of the two players 1, 2 or 3 spheres."))
    return _pylos(size or 4, rules or "classic", bool(sideways), handicap)


def with_gain(game: Game, seat: int, spheres: int) -> Game:
    """Returns the same game with `seat` given this many spheres, or giving them if the number is negative."""
    handicap = Handicap(seat if spheres > 0 else 1 - seat, abs(spheres)) if spheres else None
    return game_of(*game.setup._replace(handicap=handicap))


def not_an_option(option: str) -> Malformed:
    return Malformed(
        "unknown_option",
        Text(
            "Strat-O-Sphere has no option %(option)s: rules, sideways, handicap and clock belong to the game "
            "pylos. Its own choices are size (6), visibility, name, seat and moves.",
            option=quoted(option),
        ),
    )


def _why_not_size(size: int) -> Text:
    sizes = ", ".join(map(str, SIZES))
    if size in (5, 6):
        return Text(
            "Sizes 5 and 6 hold %(five)s and %(six)s spheres, which two players can't share evenly. "
            "7 is the next size that can be shared. Choose from: %(all)s.",
            five=sphere_count(5),
            six=sphere_count(6),
            all=sizes,
        )
    return Text("Pylos is not offered in size %(size)s. Choose from: %(all)s.", size=quoted(size), all=sizes)
