"""Files that Subsumo keeps: model folders and SQLite databases."""
