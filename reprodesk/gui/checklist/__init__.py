"""The checklist's form."""
