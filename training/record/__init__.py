"""Records real environments as training episodes. Each module is one source."""
