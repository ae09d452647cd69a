"""Moves to checked trajectories, and the arms that follow them."""
