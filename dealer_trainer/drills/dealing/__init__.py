"""Dealing legal hands toward a chosen spot: a stacked deck and simulated players."""
