"""One module a command, each with a function of its own name.

A module imports what is heavy inside that function, since `plysight --help` loads them all.
"""
