"""The survival analysis of Raff (2021): curves, Cox models and their scores."""
