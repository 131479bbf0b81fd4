"""A search or a state space as text, SVG, DOT, JSON or a plot."""
