"""Checks of a paper's model from its predictions, for the MLI checklist."""
