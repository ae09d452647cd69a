"""Whole tasks: from the goals of a sentence to stages, and on to checked moves."""
