"""The default search, over the shapes that design codes use."""
