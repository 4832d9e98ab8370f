"""Folds by test series, lower bounds and design values."""
