"""Answers about the table. Words choose the objects; every fact then comes from their measured geometry."""
