"""Law and practice change over time: validating on later cases, and what a year says of an article."""
