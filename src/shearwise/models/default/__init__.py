"""The default model: mechanics with fitted constants, and a learned departure from it."""
