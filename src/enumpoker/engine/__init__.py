"""Turns a question into plans for the kernel, and their tallies into a table."""
