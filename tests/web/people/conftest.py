import pytest

from tests.players import Someone


@pytest.fixture
def ada(client):
    return Someone(client, "Ada")


@pytest.fixture
def bob(client):
    return Someone(client, "Bob")


@pytest.fixture
def cy(client):
    return Someone(client, "Cy")
