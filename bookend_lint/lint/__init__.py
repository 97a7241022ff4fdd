"""Choosing rules, running them, and deciding which findings count."""
