"""Finding results that need a look, and the logged, reversible actions that put them right."""
