import pytest

from tests.server import Server
from tests.web.safety.visitors import sign_in_as_host


@pytest.fixture(scope="module", params=["sqlite", pytest.param("postgres", marks=pytest.mark.slow)])
def site(request, tmp_path_factory):
    """Starts a server whose lobby and reports belong to one file of tests."""
    shared = (
        {"database_url": request.getfixturevalue("postgres").new_database()}
        if request.param == "postgres"
        else {}
    )
    with Server(tmp_path_factory.mktemp("safety"), **shared) as server:
        yield server


@pytest.fixture
def host(site, connect):
    return sign_in_as_host(site, connect(site))
