"""A board as it is drawn and tapped. It knows no room."""
