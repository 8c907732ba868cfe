from fastapi import Request
from fastapi.exceptions import RequestValidationError
from fastapi.routing import APIRoute
from pydantic import BaseModel, ValidationError
from starlette.types import Receive, Scope, Send


class LeanRoute(APIRoute):
    """For an endpoint `(request, id, body)` that returns a `Response`.

    It is documented like any other route, but skips FastAPI's search for parameters and dependencies,
    which costs more than validating, storing and answering a move.
    """

    async def handle(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["method"] != "POST":
            await super().handle(scope, receive, send)
            return
        model: type[BaseModel] = self.endpoint.__annotations__["body"]
        try:
            # `BodyLimit` hands the body over in one piece.
            body = model.model_validate_json((await receive())["body"])
        except ValidationError as invalid:
            errors = [error | {"loc": ("body", *error["loc"])} for error in invalid.errors()]
            raise RequestValidationError(errors) from None
        response = await self.endpoint(Request(scope), scope["path_params"]["id"], body)
        await response(scope, receive, send)
