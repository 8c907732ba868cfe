from starlette.requests import HTTPConnection

from app.addresses import reach_of
from app.live.site import Site


def site_of(connection: HTTPConnection) -> Site:
    site: Site = connection.scope["state"]["site"]
    return site


def public_origin(connection: HTTPConnection) -> str:
    """Return the start of a link that is handed to somebody else."""
    site, scope = site_of(connection), connection.scope
    if known := site.addresses.tunnel or site.settings.public_url:
        return known
    own = f"{scope['scheme'].replace('ws', 'http')}://{connection.headers.get('host', 'localhost')}"
    # A "localhost" that came in elsewhere was forwarded, as into a container, whose address is of no use.
    is_local = reach_of(own) == "here" and scope["server"][0].removeprefix("::ffff:").startswith(
        ("127.", "::1")
    )
    return (is_local and site.addresses.shared) or own


def share_link(connection: HTTPConnection, room_id: str) -> str:
    return f"{public_origin(connection)}/r/{room_id}"
