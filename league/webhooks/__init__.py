"""The rows of `notifications.webhooks`. A released migration imports them from here."""
