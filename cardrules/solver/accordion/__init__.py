"""The solver for the four Accordion rulesets."""
