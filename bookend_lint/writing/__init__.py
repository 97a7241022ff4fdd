"""Finding the entry that a command names, and changing it in its file."""
