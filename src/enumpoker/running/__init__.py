"""Runs plans to their end: on threads or a cluster, within a time limit, and into a store."""
