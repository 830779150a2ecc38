"""From scores to a chosen set of articles."""
