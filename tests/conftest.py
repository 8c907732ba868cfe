import httpx
import pytest

from tests.server import Server


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("shared")) as server:
        yield server


@pytest.fixture
def own_server(tmp_path):
    """For tests that stop the server or need an empty one."""
    with Server(tmp_path) as server:
        yield server


@pytest.fixture
def connect():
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
