"""Every route, and the socket. A view parses, calls one function and formats."""
