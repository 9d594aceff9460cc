"""Golden files for other programs' tests."""
