"""The learners of the five papers, each a scikit-learn regressor."""
