"""MEMORY.md stays short, lasting and true."""
