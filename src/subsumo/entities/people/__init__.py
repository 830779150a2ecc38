"""The people whom a document names: their roles, their other names, and every place where they stand."""
