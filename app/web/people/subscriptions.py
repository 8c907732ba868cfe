"""Turning notifications on and off for a device."""

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel, Field
from typing_extensions import TypedDict

from app.live.site import Site
from app.push.messages import Subscription
from app.refusals import Forbidden
from app.rooms.inbox import Inbox
from app.store import subscriptions
from app.web.http.badge import waiting_on
from app.web.http.bodies import SEATED, problems
from app.web.http.guards.access import Access
from app.web.http.languages import language_of
from app.web.http.rendering import NO_STORE
from app.web.http.site import public_origin, site_of
from app.web.http.visitors import caller_of, required_person
from pylos.text import Text

router = APIRouter()


class Keys(BaseModel):
    p256dh: str = Field(max_length=100)
    auth: str = Field(max_length=30)


class NewSubscription(BaseModel):
    """A browser's PushSubscription. Its other fields are ignored."""

    endpoint: str = Field(max_length=2000)
    keys: Keys


class PushKey(TypedDict):
    key: str


def _with_push(request: Request) -> Site:
    if not site_of(request).settings.push:
        raise Forbidden("turned_off", Text("Notifications are turned off on this server."))
    return site_of(request)


@router.get("/api/push-key", responses=problems(403))
@Access.ANYBODY
async def read_the_push_key(request: Request) -> PushKey:
    """The `applicationServerKey` to subscribe with."""
    return {"key": _with_push(request).push_sender.public_key}


@router.post("/me/push-subscriptions", status_code=201, include_in_schema=False)
@router.post(
    "/api/me/push-subscriptions", status_code=201, responses=problems(401, 403), openapi_extra=SEATED
)
@Access.PERSON
async def subscribe(request: Request, body: NewSubscription) -> PushKey:
    """Notifications come in the language of `Accept-Language`, until this token is signed out."""
    site, me = _with_push(request), required_person(request)
    host = public_origin(request).partition("://")[2]
    subscription = Subscription(body.endpoint, body.keys.p256dh, body.keys.auth, language_of(request), host)
    await site.push_sender.subscribe(
        caller_of(request).device or "", subscription, await site.inboxes.read(me.id)
    )
    return {"key": site.push_sender.public_key}


@router.get("/me/notifications", include_in_schema=False)
@Access.PERSON
async def read_notifications(request: Request, response: Response) -> dict[str, object]:
    """Whether this device gets them, and the pages whose notifications are still true."""
    me, caller = required_person(request), caller_of(request)
    inbox = caller.inbox or Inbox()
    pages = [f"/r/{room.id}" for room in waiting_on(inbox)] + (
        [f"/t/{inbox.wooden[0]}"] if inbox.wooden else []
    )
    if me.reports_waiting:
        pages.append("/admin")
    response.headers.update(NO_STORE)
    return {"on": await site_of(request).read(subscriptions.exists, caller.device or ""), "waiting": pages}


@router.delete("/me/push-subscriptions", status_code=204, include_in_schema=False)
@router.delete("/api/me/push-subscriptions", status_code=204, responses=problems(401), openapi_extra=SEATED)
@Access.PERSON
async def unsubscribe(request: Request) -> None:
    """Drops all subscriptions that were made with this token."""
    required_person(request)
    await site_of(request).push_sender.unsubscribe(caller_of(request).device or "")
