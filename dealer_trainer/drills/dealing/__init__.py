"""Dealing legal hands toward a chosen spot: rooms, a stacked deck and simulated players."""
