"""Readers of files that hold rows: CSV, Excel and JSON."""
