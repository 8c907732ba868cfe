"""The OpenAPI schema as a page. Swagger UI would need another host, or a megabyte and a looser policy."""

from typing import Any

from fastapi import APIRouter, Request, Response
from fastapi.responses import JSONResponse

from app.web.http.guards.access import Access
from app.web.http.rendering import page

router = APIRouter(include_in_schema=False)


def type_of(schema: dict[str, Any]) -> str:
    if "$ref" in schema:
        return str(schema["$ref"]).rpartition("/")[2]
    if "anyOf" in schema:
        return " or ".join(type_of(option) for option in schema["anyOf"])
    if "enum" in schema:
        return " | ".join(map(str, schema["enum"]))
    if "items" in schema:
        return f"list of {type_of(schema['items'])}"
    if isinstance(schema.get("additionalProperties"), dict):
        return f"map to {type_of(schema['additionalProperties'])}"
    return str(schema.get("type", "anything"))


def _schema(request: Request) -> dict[str, Any]:
    """It is made on first use, which most servers never see."""
    schema: dict[str, Any] = request.app.openapi()
    schema["components"]["securitySchemes"] = {"token": {"type": "http", "scheme": "bearer"}}
    return schema


@router.get("/docs")
@Access.ANYBODY
async def api_docs(request: Request) -> Response:
    return page(request, "http/api_docs.html", schema=_schema(request), type_of=type_of)


@router.get("/openapi.json")
@Access.ANYBODY
async def openapi_schema(request: Request) -> Response:
    return JSONResponse(_schema(request))
