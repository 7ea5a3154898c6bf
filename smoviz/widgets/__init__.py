"""The explorer and the race: stock ipywidgets around a player."""
