"""The comments that excuse findings are still needed."""
