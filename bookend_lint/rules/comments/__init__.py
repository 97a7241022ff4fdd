"""The comments that suppress findings are still needed."""
