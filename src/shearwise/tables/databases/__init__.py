"""Public databases of tests: what exists, where it is kept and how it is cleaned."""
