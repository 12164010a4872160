"""Studies with human tutors: timed phases, each with a fresh memory (the thesis's appendix C)."""
