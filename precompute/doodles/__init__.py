"""Generated doodles, and the small network that learns to name them."""
