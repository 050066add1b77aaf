"""The PDF reader, evidence and suggestions."""
