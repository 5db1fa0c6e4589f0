"""Reading boards. A day board and a standings table are both a `BaseBoard`, paged the same way."""
