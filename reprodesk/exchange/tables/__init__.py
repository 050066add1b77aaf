"""Spreadsheets and delimited text: the one reader, and the writers."""
