"""Tasks, experiments and their reports."""
