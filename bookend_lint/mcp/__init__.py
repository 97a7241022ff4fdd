"""The routines as tools of the Model Context Protocol. Only `bookend mcp` imports this, and the SDK."""
