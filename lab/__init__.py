"""The web page and the small app behind it."""

__all__: list[str] = []
