"""The explorer and the race: stock ipywidgets around a player. They show a session and tell it what was pressed."""
