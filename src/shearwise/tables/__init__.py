"""Tables of tests: files, public databases, series and audit."""
