"""A table, its objects and a tutor, for when there is no robot."""
