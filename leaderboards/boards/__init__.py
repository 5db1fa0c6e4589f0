"""Reading boards. A day board and a standings table are both a `Ladder`, paged the same way."""
