"""Finding results that need a look, and the logged, reversible deeds that put them right."""
