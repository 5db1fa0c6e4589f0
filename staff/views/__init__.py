"""Each view parses, calls one function named for the action, and formats."""
