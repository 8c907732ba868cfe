from itertools import pairwise

from pylos.records.record import Record
from pylos.records.results import score
from pylos.rules.set_up import write_position


def write_record(record: Record) -> str:
    game, moves = record.history.game, record.history.moves
    tags = {"Game": game.setup.game, "Size": str(game.setup.size)}
    if game.setup.rules:
        tags |= {"Rules": game.setup.rules, "Sideways": "yes" if game.setup.sideways else "no"}
    if handicap := game.setup.handicap:
        tags["Handicap"] = f"{game.colours[handicap.seat]} +{handicap.spheres}"
    if set_up := record.history.set_up:
        tags["Position"] = write_position(game, set_up)
    tags |= {colour.capitalize(): name for colour, name in zip(game.colours, record.names, strict=True)}
    tags |= {"Date": record.date or "?", "Result": score(record.result, game.seats)}
    if record.result:
        tags["Reason"] = record.result.reason
    starts = [index for index in range(len(moves)) if record.history.opens_a_round(index)]
    rounds = [moves[start:end] for start, end in pairwise([*starts, len(moves)])]
    lines = [
        *(f'[{name} "{_escaped(value)}"]' for name, value in tags.items()),
        "",
        *(
            f"{number}{'...' if number == 1 and record.history.mover(0) else '.'} {' '.join(played)}"
            for number, played in enumerate(rounds, 1)
        ),
    ]
    return "\n".join(lines) + "\n"


def _escaped(value: str) -> str:
    return value.replace("\\", "\\\\").replace('"', '\\"')
