"""Judges printed figures, tables and formulas against exact answers."""
