"""Pages and packages, from finished chapters."""
