"""A chapter's text to HTML with holes, knowing nothing of the rest of the course."""
