"""Arithmetic as data: one expression is evaluated on arrays and printed for people."""
