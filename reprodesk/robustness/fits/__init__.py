"""The estimators that the analyses share, and the numbers that they take and give."""
