"""The sections of `make bench`, one a file."""
