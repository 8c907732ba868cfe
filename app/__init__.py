"""The Pylos site. Its Python modules are private: docs/api.md lists what is public."""
