"""Many games between two players, each game in a process that can be stopped."""
