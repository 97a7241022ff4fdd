"""Ranked search over all memory files."""
