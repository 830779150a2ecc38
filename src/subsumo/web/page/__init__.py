"""The page: its own routes, its views, and the wording of its refusals."""
