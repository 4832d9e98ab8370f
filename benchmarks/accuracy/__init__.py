"""The accuracy and safety of the default model: `python -m benchmarks.accuracy`."""
