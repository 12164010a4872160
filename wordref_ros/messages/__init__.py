"""Plain dataclasses for all that crosses a topic, and their conversions."""
