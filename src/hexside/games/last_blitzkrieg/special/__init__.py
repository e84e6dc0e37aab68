"""Last Blitzkrieg's own rules: chapters 1 to 4 of its rulebook."""
