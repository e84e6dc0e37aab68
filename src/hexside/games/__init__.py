"""The built-in games: one package each, found through the `hexside.games` entry points."""
