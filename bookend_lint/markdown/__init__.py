"""Markdown files: read as blocks, and edited line by line."""
