"""The web page and the small app behind it."""
