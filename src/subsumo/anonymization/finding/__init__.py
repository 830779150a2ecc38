"""Finding identifiers: numbers in any language, the rest in Chinese and in English, and all of them in a document."""
