"""Errors, the clock and safe writes."""
