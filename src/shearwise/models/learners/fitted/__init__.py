"""What the learners become once fitted: functions that NumPy alone evaluates and saves."""
