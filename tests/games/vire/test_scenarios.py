"""A scenario says what kind it is, and offers only the options that it wants to."""

import pytest

from hexside.content import catalogue
from hexside.engine.conformance import check_game

HEAD = 'format = 1\ntitle = "Mine"\nseats = ["us-1", "german"]\n'


def mine(text):
    return catalogue.setup("vire/mine", {}, {"scenarios/mine.toml": HEAD + text})


def option(name, value):
    return f'[options.{name}]\ntitle = "An option"\ndefault = "{value}"\nchoices = ["{value}"]\n'


def test_a_battle_with_no_options_is_fought_on_its_own_map():
    setup = mine('map = "c3"\n')
    game = check_game(setup, 1, probes=1)
    assert setup.inset(game.view("us-1")["board"]).board.about.title.startswith("C3")


def test_a_campaign_with_no_options_is_still_a_campaign():
    setting = mine('map = "campaign"\nkind = "campaign"\n').setting
    assert (setting.campaign, setting.americans, setting.active) == (True, ("us-1",), False)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('map = "campaign"\n', "a battle on a table of 20 by 12"),
        ('map = "c3"\nkind = "campaign"\n', "played on the campaign map"),
        ('map = "c3"\nkind = "area"\n', "has the option area"),
        ('map = "c3"\n' + option("area", "B2"), "and no other"),
        ('map = "c3"\n' + option("support", "a battleship"), "support: 'a battleship' is not one of the values"),
        ('map = "c3"\n' + option("weather", "rain"), "there is no key `weather`"),
    ],
)
def test_a_scenario_that_cannot_be_played_is_refused_with_the_cause(text, cause):
    with pytest.raises(ValueError, match=cause):
        mine(text)
