"""What stands between the internet and the routes. docs/hosting.md states the limits."""
