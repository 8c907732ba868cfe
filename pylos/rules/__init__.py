"""The games themselves: immutable values and bit masks, with no I/O."""
