"""The home page: making a room, and the lobby."""
