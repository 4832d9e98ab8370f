"""Shear strength of concrete members, learned from tests and set beside the design codes."""
