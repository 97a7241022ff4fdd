"""The assistant gets its instructions and its overnight work."""
