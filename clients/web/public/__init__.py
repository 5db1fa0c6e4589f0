"""What search engines and link previews get: read from the API, as a stranger would read it."""
