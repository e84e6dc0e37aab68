"""Users' own content: packs, the editing of them, and the reading of spreadsheets and VASSAL modules."""
