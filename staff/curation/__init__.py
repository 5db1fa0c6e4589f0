"""Choosing the deals. Whatever changes the schedule does it through `days`."""
