"""Mechanical laws of shear strength, whose constants the default model refits."""
