"""Sound to text, and text to sound."""
