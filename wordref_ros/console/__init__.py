"""The tutor's web page, and the pictures that show what the robot sees."""
