"""Readers of files that hold one text: Word, PDF and HTML."""
