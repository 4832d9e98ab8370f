"""The five papers, each rerun by its own protocol and on unseen series."""
