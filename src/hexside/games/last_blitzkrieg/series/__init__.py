"""The Battalion Combat Series: a module to each chapter of rules.toml whose number starts with S."""
