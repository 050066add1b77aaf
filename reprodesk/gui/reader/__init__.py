"""The PDF beside the form, with its evidence and suggestions."""
