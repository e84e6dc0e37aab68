"""The file formats of games, scenarios, maps, tables and lessons."""
