"""The referee that every game runs on. It knows no game by name."""
