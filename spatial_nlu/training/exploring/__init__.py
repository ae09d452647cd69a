"""An arm that learns its space from its own movement (Laflaquière and Garcia Ortiz, arXiv 1906.01401)."""
