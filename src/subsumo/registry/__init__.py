"""Finding and loading models, and choosing the one that answers a text."""
