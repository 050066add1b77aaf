"""What every layer shares: errors, files, progress and the shape of a result."""
