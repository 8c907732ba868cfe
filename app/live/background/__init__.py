"""Work that no request is waiting for."""
