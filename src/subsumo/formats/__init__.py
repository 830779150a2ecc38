"""Bytes to text or rows, and back."""
