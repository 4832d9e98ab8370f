"""Estimators, the functions that they learn, and saved models."""
