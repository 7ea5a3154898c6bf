"""Steps into words. Everything here returns HTML, with the user's own text escaped."""
