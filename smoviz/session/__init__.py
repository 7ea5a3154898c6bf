"""All that the explorer knows and does, with no widget in it. Start at `session.py`."""
