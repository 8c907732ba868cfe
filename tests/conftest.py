import gc
import os
import signal

import httpx
import pytest

from benchmarks.postgres import PROGRAMS, Postgres
from pylos.computer.solver.solve import solve
from pylos.rules.family import game_of
from tests.server import Server
from tests.slow import slow


def pytest_configure():
    """A background job ignores Ctrl-C and `nohup` a hang-up, and so would the processes that tests signal."""
    signal.signal(signal.SIGINT, signal.default_int_handler)
    signal.signal(signal.SIGHUP, signal.SIG_DFL)


@pytest.hookimpl(wrapper=True)
def pytest_collection():
    """Keeps the imported modules out of garbage collection, which would scan them again and again."""
    gc.disable()
    try:
        return (yield)
    finally:
        gc.freeze()
        gc.enable()


def pytest_itemcollected(item):
    """Marks each browser test as slow unless it is marked `journey`, since they cost seconds each."""
    if "browser" in item.fixturenames:
        # On two busy cores, a tap now and then meets a timer of the page. The summary names each rerun.
        item.add_marker(pytest.mark.flaky(reruns=int(os.environ.get("BROWSER_RERUNS", 0))))
        if not item.get_closest_marker("journey"):
            item.add_marker(pytest.mark.slow)


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """Starts the server that most tests share."""
    with Server(tmp_path_factory.mktemp("shared")) as server:
        yield server


@pytest.fixture(scope="session")
def public_server(tmp_path_factory):
    """Starts a shared server whose links others could open, so that its pages offer them."""
    with Server(tmp_path_factory.mktemp("public"), public_url="https://pylos.test") as server:
        yield server


@pytest.fixture
def own_server(tmp_path):
    """Starts a separate server, for a test that stops it or needs an empty database."""
    with Server(tmp_path) as server:
        yield server


@pytest.fixture
def connect():
    """Returns a function that opens an HTTP client for a server. The clients are closed afterwards."""
    clients = []

    def connect(server, **options):
        clients.append(httpx.Client(base_url=server.url, timeout=20, verify=False, **options))
        return clients[-1]

    yield connect
    for client in clients:
        client.close()


@pytest.fixture
def client(server, connect):
    return connect(server)


@pytest.fixture(scope="session")
def postgres():
    if not PROGRAMS and not os.environ.get("REQUIRE_POSTGRES"):
        pytest.skip("PostgreSQL is not installed")
    with Postgres() as postgres:
        yield postgres


@pytest.fixture(params=["sqlite", slow("postgres")])
def database_url(request, tmp_path):
    if request.param == "sqlite":
        return f"sqlite:///{tmp_path}/pylos.db"
    return request.getfixturevalue("postgres").new_database()


@pytest.fixture(scope="session")
def tables(tmp_path_factory):
    """Solves size 3 with the classic rules, and returns the folder that holds the table."""
    folder = tmp_path_factory.mktemp("tables")
    solve(game_of(size=3), folder, print)
    return folder
