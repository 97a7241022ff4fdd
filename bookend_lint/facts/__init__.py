"""What the memory files say: entries, the state, and facts with their status."""
