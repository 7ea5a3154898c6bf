"""Pictures and words joined into films, which the widgets and the exports both play."""
