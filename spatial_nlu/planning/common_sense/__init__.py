"""What goes without saying: where things belong, where they hide, and how they are laid out."""
