"""How far reviewers agree, and what their differences do to the forecast."""
