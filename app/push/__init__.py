"""The Web Push protocol: subscriptions, and requests to push services. It knows nothing of games."""
