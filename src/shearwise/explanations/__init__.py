"""Why a model gives its number, and whether that account can be trusted."""
