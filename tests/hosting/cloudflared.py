"""A stand-in for cloudflared, with a real Caddy for Cloudflare's TLS edge. All of it stays on loopback.

Each start takes the next word of the file `plan`: `works`, `fails`, `hangs` or `caddy`.
"""

import argparse
import json
import os
import socket
import ssl
import subprocess
import sys
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path


def install(folder, plan="works"):
    """Returns the variables with which a server finds it."""
    (programs := Path(folder, "bin")).mkdir()
    (programs / "plan").write_text(plan)
    # It is a shim with a child, as some package managers install.
    (programs / "cloudflared").write_text(f'#!/bin/sh\n"{sys.executable}" "{__file__}" "{programs}" "$@"\n')
    (programs / "cloudflared").chmod(0o755)
    return {"PATH": f"{programs}{os.pathsep}{os.environ['PATH']}"}


def starts(folder):
    """Returns the process id of each start."""
    return [int(each) for each in Path(folder, "bin/starts").read_text().split()]


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as spare:
        return spare.getsockname()[1]


def run_caddy(folder, sites, **variables):
    """Its certificates are its own, and it asks no authority and changes no trust store."""
    safe = "admin off\nlocal_certs\nskip_install_trust\nauto_https disable_redirects\ndefault_bind 127.0.0.1"
    Path(folder, "Caddyfile").write_text(f"{{\n{safe}\n}}\n{sites}")
    home = dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(folder))
    with Path(folder, "caddy.log").open("a") as log:
        return subprocess.Popen(
            ["caddy", "run"], cwd=folder, env=os.environ | home | variables, stdout=log, stderr=log
        )


def has_a_certificate(port, name):
    with suppress(OSError), socket.create_connection(("127.0.0.1", port)) as line:
        ssl._create_unverified_context().wrap_socket(line, server_hostname=name).close()
        return True
    return False


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("folder", type=Path)
    parser.add_argument("command", choices=["tunnel"])
    parser.add_argument("--no-autoupdate", action="store_true", required=True)
    for option in ("--url", "--metrics", "--config"):
        parser.add_argument(option, required=True)
    given = parser.parse_args()
    assert "ingress" not in Path(given.config).read_text()
    with (given.folder / "starts").open("a") as file:
        print(os.getpid(), file=file)
    number, plan = len(starts(given.folder.parent)), (given.folder / "plan").read_text().split()
    way, name, port = plan[min(number, len(plan)) - 1], f"tunnel-{number}.test", None
    print("2027-01-02T10:00:00Z INF Requesting new quick Tunnel", file=sys.stderr, flush=True)
    if way == "fails":
        sys.exit("failed to request quick Tunnel: no such host")
    if way == "caddy":
        port = free_port()
        run_caddy(given.folder, f"https://{name}:{port} {{\nreverse_proxy {given.url}\n}}")

    class Metrics(BaseHTTPRequestHandler):
        def do_GET(self):
            is_ready = way != "hangs" and (not port or has_a_certificate(port, name))
            self.send_response(200 if self.path == "/quicktunnel" or is_ready else 503)
            self.end_headers()
            self.wfile.write(json.dumps({"hostname": f"{name}:{port}" if port else name}).encode())

        def log_message(self, *_):
            print("ERR Request failed dest=https://tunnel.test/r/secret", file=sys.stderr, flush=True)

    host, _, metrics = given.metrics.partition(":")
    HTTPServer((host, int(metrics)), Metrics).serve_forever()


if __name__ == "__main__":
    main()
