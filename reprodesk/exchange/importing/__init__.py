"""Turns files and pasted text into entries for a workspace."""
