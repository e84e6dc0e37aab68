"""The sequence of play. As yet it has one step: the set-up is laid out to be studied."""

from hexside.games.last_blitzkrieg.position import Turn
from hexside.kit import Next, Option, Rulebook

rule = Rulebook()


@rule("5.0")
def study_the_set_up(g: Turn) -> Next:
    text = "This set-up can be studied, but not yet played: Hexside does not referee this game's rules."
    g.ask(g.setting.scenario.first_player, text, [Option("close", None, "Close the set-up", "done")], always=True)
    g.finish(None, "The set-up was closed. No game was played.")
    return []
