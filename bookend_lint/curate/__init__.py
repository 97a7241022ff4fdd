"""Keeping what lasts, in MEMORY.md or in a topic file that it points to."""
