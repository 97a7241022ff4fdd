"""What every host's file is built from."""
