from contextlib import suppress
from functools import partial

from app.people.person import Person
from app.refusals import Conflict, Malformed
from app.rooms import endings
from app.store import people, rivals
from app.text import Text
from app.web.http.site import Site


async def block(site: Site, me: Person, other_id: str) -> None:
    """Challenges that wait between the two are called off."""
    other = await site.read(people.fetch, other_id)
    if other.id == me.id:
        raise Malformed("bad_block", Text("You can't block yourself."))
    await site.rooms.store.write(rivals.block, me.id, other.id)
    for room in (await site.inboxes.read(me.id)).rooms.values():
        if room.invited and other.id in room.members:
            with suppress(Conflict):
                await site.rooms.change(room.id, partial(endings.abort, holder=me.id))
