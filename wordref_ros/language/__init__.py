"""From sentences to words and intents, and the robot's own phrases."""
