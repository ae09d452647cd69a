"""Grounded goals to moves that can be made."""
