"""The `patience` command. Each subcommand imports Django or Numba only if it needs them."""
