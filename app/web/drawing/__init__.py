"""Positions as things to draw. The SVG itself is in templates/board/."""
