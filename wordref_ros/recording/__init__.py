"""Lessons and frames in files."""
