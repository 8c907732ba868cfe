import pytest

from app.computer.solver.solve import solve
from app.rules.family import game_of


@pytest.fixture(scope="session")
def tables(tmp_path_factory):
    """A folder in which size 3, classic, is solved."""
    folder = tmp_path_factory.mktemp("tables")
    solve(game_of(size=3), folder, print)
    return folder
