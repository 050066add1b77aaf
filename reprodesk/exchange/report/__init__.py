"""Reports: one document, composed from the record and rendered in several formats."""
