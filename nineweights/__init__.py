"""The generator: a course folder in, a site out."""
