"""From frames to tracked objects, each with a crop, a mask and an orientation."""
