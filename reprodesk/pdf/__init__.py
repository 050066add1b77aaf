"""Reading a PDF's layout and suggesting answers from it."""
