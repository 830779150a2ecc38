"""WordprocessingML, the markup inside a .docx file."""
