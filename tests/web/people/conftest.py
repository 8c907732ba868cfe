import pytest

from tests.api import ApiUser


@pytest.fixture
def ada(client):
    return ApiUser(client, "Ada")


@pytest.fixture
def bob(client):
    return ApiUser(client, "Bob")


@pytest.fixture
def cy(client):
    return ApiUser(client, "Cy")
