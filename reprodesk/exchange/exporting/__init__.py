"""Writes what a workspace holds for other programs and other labs."""
