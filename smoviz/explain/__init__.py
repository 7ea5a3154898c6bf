"""Steps into captions: numbers, tables, sentences and formulas. Start at `narration.py`."""
