"""The admin: staff choose the deals, and put results right."""
