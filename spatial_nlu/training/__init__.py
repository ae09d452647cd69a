"""Corpora, generators, training and evaluation. Never imported at run time."""
