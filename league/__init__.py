"""The league's own settings, its feed of what happened, and the webhooks that send it."""
