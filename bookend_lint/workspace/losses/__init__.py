"""Text that a note or MEMORY.md had and has no more."""
