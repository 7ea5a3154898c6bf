"""Built-in sets of points, and the user's own files."""
