"""Turns answers into text, data and pictures."""
