"""Builds Last Blitzkrieg's map from open data and the files in sources/. See docs/ardennes-map.md."""
