"""An owner's own scenarios, as the editor and the importer write them."""
