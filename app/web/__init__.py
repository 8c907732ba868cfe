"""Pages, JSON, sockets and drawing. No game logic."""
