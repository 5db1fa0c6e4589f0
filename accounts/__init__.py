"""Changing, exporting and deleting an account, across the apps below: the `/me` routes."""
