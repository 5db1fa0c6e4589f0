"""Background work. The row is the job; a message only tells a worker to look."""
