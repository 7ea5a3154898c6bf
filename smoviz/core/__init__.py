"""SMO in NumPy. Read in this order: solver, state, rules, platt, then whatever they lead you to."""
