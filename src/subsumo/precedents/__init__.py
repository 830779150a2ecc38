"""Similar cases: an index of decided ones, and the search in it."""
