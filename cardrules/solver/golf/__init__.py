"""The solver for Golf and Relaxed Golf."""
