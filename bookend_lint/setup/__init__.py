"""Copier, and merging its files into a project that exists."""
