"""Web Push: subscriptions, and what is sent to a push service. It knows nothing of games."""
