"""A room as an immutable value, and the policies that change it. Time is always passed in."""
