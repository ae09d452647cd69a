"""Scenes, cells, plans and errors: what every other part shares."""
