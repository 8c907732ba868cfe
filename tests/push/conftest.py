import pytest

from tests.api import ApiUser, bearer
from tests.push_service import PushService
from tests.server import Server


@pytest.fixture(scope="module")
def service():
    with PushService() as service:
        yield service


@pytest.fixture(scope="module")
def server(service, tmp_path_factory):
    with Server(tmp_path_factory.mktemp("pushing"), push_origins=service.origin) as server:
        yield server


@pytest.fixture
def subscribed(service):
    """Makes a person, with a `browser` that gets their notifications."""

    def subscribed(client, name, language="en"):
        user = ApiUser(client, name)
        user.browser = service.browser()
        headers = bearer(user.token) | {"accept-language": language}
        reply = client.post("/api/me/push-subscriptions", json=user.browser.subscription, headers=headers)
        assert reply.status_code == 201
        return user

    return subscribed
