"""The dialogue with the tutor, and the memory of it."""
