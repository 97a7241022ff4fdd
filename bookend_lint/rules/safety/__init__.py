"""Nothing harmful or misleading is in any file that the assistant reads."""
