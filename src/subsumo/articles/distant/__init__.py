"""Distant supervision: whole judgments that their own citations label."""
