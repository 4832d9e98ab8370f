"""The steps of a study. Each calls a workflow and chooses what the report shows of it."""
