"""Heat conduction in two-phase tiles: the solver and the networks that stand in for it."""
