"""The services that routes call, and the feeds that keep sockets up to date."""
