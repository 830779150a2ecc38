"""Factories and invented data for the tests."""
