"""Texts as word ids and n-gram counts."""
