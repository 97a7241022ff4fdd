"""The checkpoint: the state and the note brought up to date in one call."""
