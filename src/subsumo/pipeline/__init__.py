"""One case from end to end."""
