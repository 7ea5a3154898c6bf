"""A view is a figure and its caption at any step. The widgets and the exports both get theirs from `make_view`."""
