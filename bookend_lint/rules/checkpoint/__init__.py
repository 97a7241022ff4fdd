"""The state keeps up with the work."""
