"""The forecast and its explanations."""
