"""The routes that import and export game records."""
