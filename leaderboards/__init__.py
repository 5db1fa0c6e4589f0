"""A result is submitted and verified in results/, counted in ranking/, and read in boards/."""
