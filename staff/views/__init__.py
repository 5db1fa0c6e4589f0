"""Each view parses, calls one function named for the deed, and formats."""
