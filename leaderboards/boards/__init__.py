"""Reading boards. Days, standings, events and ratings are each a `KeysetBoard`."""
