"""The battle on the screen: a card-driven skirmish of groups of single figures. `referee` is its front door."""
