"""The solver for the three All in a Row rulesets, and for Black Hole."""
