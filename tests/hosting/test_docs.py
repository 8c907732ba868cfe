import re
from pathlib import Path

from app.settings import Settings

DOCS = Path(__file__).parents[2] / "docs"


def test_the_hosting_page_lists_exactly_the_settings():
    documented = re.findall(r"^\| `PYLOS_(\w+)` \|", (DOCS / "hosting.md").read_text("utf-8"), re.MULTILINE)
    assert sorted(documented) == sorted(name.upper() for name in Settings.model_fields)


def test_the_api_page_lists_exactly_the_routes(client):
    documented = re.findall(
        r"^\| `(GET|POST|DELETE) (\S+)`", (DOCS / "api.md").read_text("utf-8"), re.MULTILINE
    )
    paths = client.get("/openapi.json").json()["paths"]
    assert sorted(documented) == sorted((method.upper(), path) for path in paths for method in paths[path])
