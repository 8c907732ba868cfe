from starlette.requests import HTTPConnection

from app.live.site import Site


def site_of(connection: HTTPConnection) -> Site:
    site: Site = connection.scope["state"]["site"]
    return site


def public_origin(connection: HTTPConnection) -> str:
    """Return the start of a link that is handed to somebody else."""
    scheme = connection.scope["scheme"].replace("ws", "http")
    own = f"{scheme}://{connection.headers.get('host', 'localhost')}"
    return site_of(connection).settings.public_url or own


def share_link(connection: HTTPConnection, room_id: str) -> str:
    return f"{public_origin(connection)}/r/{room_id}"
