"""The charges, the causes of action and the successors of repealed articles, each listed in a file by its module."""
