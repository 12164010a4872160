"""A robot learns words from a person who shows it objects and talks."""
