"""The solver for the three All in a Row rulesets."""
