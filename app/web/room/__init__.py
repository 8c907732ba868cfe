"""A room: its page, its JSON routes and what they show."""
