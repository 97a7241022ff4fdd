"""The state file is there, can be read, and is enough to carry on from."""
