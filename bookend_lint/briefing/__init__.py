"""The briefing: its parts, and how they are fitted into its room."""
