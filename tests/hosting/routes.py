"""Lists the site's routes and their fields. They are read from the application, so none can be left out."""

import re
from html.parser import HTMLParser
from typing import NamedTuple
from unittest import mock
from urllib.parse import urljoin, urlsplit

from fastapi import FastAPI, params
from fastapi.dependencies.utils import get_flat_params
from fastapi.routing import iter_route_contexts
from pydantic import TypeAdapter
from sqlalchemy import create_engine

from app.addresses import Addresses
from app.settings import Settings
from app.web.application import create_app
from app.web.http.guards.access import Access, declared


class Route(NamedTuple):
    """A route, with `{}` for each parameter of its path. A WebSocket has the method "WS"."""

    method: str
    path: str
    query_fields: tuple[str, ...] = ()
    body_fields: tuple[str, ...] = ()
    """A field inside a JSON object has a dotted name, such as `clock.initial`."""
    takes_json: bool = False
    access: Access | None = None

    def __str__(self):
        return f"{self.method} {self.path}"

    def matches(self, method, path):
        return method == self.method and re.fullmatch(self.path.replace("{}", "[^/]+"), path)


def all_routes():
    """Returns every route of the application, including those that its OpenAPI document leaves out."""
    # `create_app` returns the application inside its middleware, so it is caught as it is constructed.
    with mock.patch.object(FastAPI, "__init__", autospec=True, side_effect=FastAPI.__init__) as constructor:
        create_app(Settings(), create_engine("sqlite://"), Addresses())
    application = constructor.call_args.args[0]
    routes = map(_describe, iter_route_contexts(application.routes))
    return list({str(route): route for route in routes}.values())


def _describe(route):
    (method,) = set(getattr(route, "methods", None) or ["WS"]) - {"HEAD"}
    dependant, body = getattr(route, "dependant", None), getattr(route, "body_field", None)
    parameters = get_flat_params(dependant) if dependant else []
    schema = TypeAdapter(body.field_info.annotation).json_schema() if body else {}
    return Route(
        method,
        re.sub(r"{.*?}", "{}", route.path),
        tuple(each.alias for each in parameters if not isinstance(each.field_info, params.Path)),
        tuple(_field_names(schema, schema.get("$defs", {}))),
        takes_json=bool(body) and not isinstance(body.field_info, params.Form),
        access=declared.get(route.endpoint),
    )


def _field_names(schema, definitions):
    if "$ref" in schema:
        schema = definitions[schema["$ref"].rpartition("/")[2]]
    for alternative in schema.get("anyOf", []):
        yield from _field_names(alternative, definitions)
    for name, field in schema.get("properties", {}).items():
        yield name
        yield from (f"{name}.{inner}" for inner in _field_names(field, definitions))


def forms_on(page):
    """Returns the method, path and field names of each form in a response.

    Some handlers read their form themselves, so only the page says which fields they take.
    """
    parser = _FormParser()
    parser.feed(page.text)
    return [
        (
            form.get("method", "get").upper(),
            urlsplit(urljoin(page.url.path, form.get("action", ""))).path,
            {name for owner, name in parser.fields if owner == form["id"]},
        )
        for form in parser.forms
        if form.get("method") != "dialog"
    ]


class _FormParser(HTMLParser):
    def __init__(self):
        super().__init__()
        self.forms, self.fields = [], []

    def handle_starttag(self, tag, attributes):
        attributes = dict(attributes)
        if tag == "form":
            self.forms.append({"id": len(self.forms), **attributes})
        elif tag in ("input", "button", "select", "textarea") and "name" in attributes:
            enclosing = self.forms[-1]["id"] if self.forms else None
            self.fields.append((attributes.get("form", enclosing), attributes["name"]))
