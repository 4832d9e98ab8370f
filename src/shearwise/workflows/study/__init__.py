"""A whole study: its settings, its steps and the folder that it fills."""
