"""Splits, held-out predictions and scores."""
