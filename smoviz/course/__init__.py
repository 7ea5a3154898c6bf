"""What the lessons in notebooks/ import: a module of predictions and exercise checks for each, and pictures."""
