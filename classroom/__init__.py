"""The course's GameState API, and the checks of a student's code or server."""
