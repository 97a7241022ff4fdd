"""Overnight work: the backlog, one unattended run, and the entry that schedules it."""
