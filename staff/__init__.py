"""The admin: staff choose the deals, and put results right."""

import compat  # noqa: F401
