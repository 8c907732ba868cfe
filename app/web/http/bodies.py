"""What the JSON routes of every feature have in common."""

from typing import Any

from pydantic import BaseModel, ConfigDict, model_validator

from pylos.text import quoted

# This only documents the token. The middleware reads it, so a route needs no dependency for that.
SEATED: dict[str, Any] = {"security": [{"token": []}]}


class Body(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid")

    @model_validator(mode="before")
    @classmethod
    def _only_known_fields(cls, data: Any) -> Any:
        known = cls.__pydantic_fields__
        if isinstance(data, dict) and not data.keys() <= known.keys():
            unknown = next(name for name in data if name not in known)
            raise ValueError(f"There is no field {quoted(unknown)}. Choose from: {', '.join(known)}")
        return data


class Problem(BaseModel):
    """RFC 9457. `code` is stable; `detail` names the cause."""

    type: str
    title: str
    status: int
    code: str
    detail: str


def problems(*statuses: int) -> dict[int | str, dict[str, Any]]:
    schema = {"application/problem+json": {"schema": Problem.model_json_schema()}}
    return {status: {"content": schema} for status in (*statuses, 422, 503)}
