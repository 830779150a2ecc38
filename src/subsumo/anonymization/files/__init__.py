"""Files in and out: Word files that stay Word, and tables that stay tables."""
