"""From sentences to words and intents, and the robot's own phrases."""

LANGUAGES = ('fr', 'en')
"""Each has a data file in this folder. The first is the default."""
