"""The parts of the morning briefing, and how they are fitted into its budget."""
