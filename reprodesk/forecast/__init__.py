"""The survival model: fitting it, and forecasting from a rating."""
