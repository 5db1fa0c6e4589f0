"""Starting, moving and finishing a game, on any kind of deal."""
