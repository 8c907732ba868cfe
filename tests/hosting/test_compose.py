"""compose.yaml as Compose reads it, and its Caddyfile in a real Caddy. No container is started."""

import json
import shutil
import subprocess
from pathlib import Path

import httpx
import pytest

from app.settings import Settings
from tests.api import eventually
from tests.hosting.cloudflared import free_port, has_a_certificate, run_caddy
from tests.server import Server, needs

pytestmark = pytest.mark.slow
FIXED = {"PYLOS_DATABASE_URL", "PYLOS_PUBLIC_URL", "PYLOS_TRUSTED_PROXIES"}


def config(folder, *options, **variables):
    needs("docker-compose")
    shutil.copy(Path(__file__).parents[2] / "compose.yaml", folder)
    lines = {"DOMAIN": "club.test", "POSTGRES_PASSWORD": "secret", **variables}
    (folder / ".env").write_text("".join(f"{name}={value}\n" for name, value in lines.items()))
    return subprocess.check_output(["docker-compose", "config", *options], cwd=folder, text=True)


def test_every_setting_in_the_env_file_arrives(tmp_path):
    given = {f"PYLOS_{name.upper()}": f"my {name}" for name in Settings.model_fields}
    passed = json.loads(config(tmp_path, "--format=json", **given))["services"]["pylos"]["environment"]
    assert {name for name, value in given.items() if passed.get(name) != value} == FIXED


def test_a_corrected_domain_makes_a_new_proxy(tmp_path):
    assert config(tmp_path, "--hash=proxy") != config(tmp_path, "--hash=proxy", DOMAIN="other.test")


def test_the_caddyfile_serves_the_site(tmp_path):
    needs("caddy")
    port = free_port()
    read = json.loads(config(tmp_path, "--format=json", DOMAIN=f"club.test:{port}", PYLOS_METRICS="on"))
    own, proxy = (read["services"][name]["environment"] for name in ("pylos", "proxy"))
    with Server(tmp_path, variables=own | {"PYLOS_DATABASE_URL": f"sqlite:///{tmp_path}/pylos.db"}) as server:
        sites = read["configs"]["caddyfile"]["content"].replace("$$", "$")
        sites = sites.replace("versions ipv4", "")  # It needs Caddy 2.7, and Debian 12 has 2.6.
        caddy = run_caddy(tmp_path, sites.replace("pylos 8000", f"127.0.0.1 {server.port}"), **proxy)
        try:
            eventually(lambda: has_a_certificate(port, "club.test"), 60)
            headers, tls = {"host": f"club.test:{port}"}, {"sni_hostname": "club.test"}
            with httpx.Client(base_url=f"https://127.0.0.1:{port}", verify=False, headers=headers) as client:
                assert "Secure" in client.get("/", extensions=tls).headers["set-cookie"]
                assert client.get("/metrics", extensions=tls).status_code == 404
                assert httpx.get(f"{server.url}/metrics").is_success
                assert client.post("/api/rooms", extensions=tls).json()["url"].startswith("https://club.test")
                spoofed = ({"x-forwarded-for": f"192.0.2.{number % 250}"} for number in range(500))
                replies = (client.post("/api/rooms", headers=each, extensions=tls) for each in spoofed)
                assert any(reply.status_code == 429 for reply in replies)
        finally:
            caddy.kill()
            caddy.wait()
