"""What a Word file shows: the markup of a .docx, and the automatic numbers of a .doc."""
