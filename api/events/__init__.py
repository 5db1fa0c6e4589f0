"""Events: what their routes take and give, their views, and their results."""
