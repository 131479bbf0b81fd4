"""The command line."""

from plysight.cli._main import main

__all__ = ["main"]
