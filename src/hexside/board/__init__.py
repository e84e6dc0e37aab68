"""Hex maps: the grid, its labels, what lies on it, paths and sight."""
