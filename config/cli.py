"""The entry point that installed copies of `patience` name. The command is in `cli/`."""

from cli.main import main

__all__ = ["main"]
