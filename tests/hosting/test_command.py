import pytest

from app.paths import STATIC
from app.web.http.assets import _as_served
from tests.server import pylos


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"database_url": "nonsense"}, "PYLOS_DATABASE_URL"),
        ({"database_url": "sqlite://"}, "must name a file"),
        ({"database_url": "mysql://db/pylos"}, "must start with sqlite"),
        ({"trusted_proxies": "nginx"}, "PYLOS_TRUSTED_PROXIES"),
        ({"chat": "maybe"}, "PYLOS_CHAT"),
        ({"unplayed_days": "0"}, "PYLOS_UNPLAYED_DAYS"),
        ({"public_url": "pylos.example.org"}, "PYLOS_PUBLIC_URL"),
    ],
)
@pytest.mark.slow
def test_a_bad_setting_is_named(tmp_path, settings, cause):
    done = pylos(tmp_path, "serve", "--port", "0", **settings)
    assert done.returncode == 1
    assert cause in done.stderr
    assert "Traceback" not in done.stderr


@pytest.mark.slow
def test_a_port_in_use_is_named(tmp_path, server):
    assert (
        f"port {server.port}: Address already in use"
        in pylos(tmp_path, "serve", "--port", str(server.port)).stderr
    )


def test_a_file_that_is_no_database_is_left_alone(tmp_path):
    (tmp_path / "pylos.db").write_text("my notes" * 100)
    assert "not a database" in pylos(tmp_path, "serve", "--port", "0").stderr
    assert (tmp_path / "pylos.db").read_text() == "my notes" * 100


def test_a_checkout_with_windows_line_endings_serves_the_same_scripts(tmp_path):
    script = STATIC / "js/room/index.js"
    (copy := tmp_path / script.name).write_bytes(script.read_bytes().replace(b"\n", b"\r\n"))
    assert _as_served(copy) == _as_served(script)
