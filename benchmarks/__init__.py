"""Speed and strength, each against a baseline in the same run. docs/performance.md has the figures."""
