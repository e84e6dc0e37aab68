"""Hands of cards: how many, which to play, and drawing."""

from collections.abc import Sequence

from hexside.games.vire.engagement import GERMAN
from hexside.games.vire.skirmish.battle import Battle, side_of
from hexside.games.vire.skirmish.charts import SkirmishCharts
from hexside.games.vire.skirmish.table import table
from hexside.games.vire.state import Turn, rule
from hexside.kit import Next

LEAST_HAND, MOST_HAND, MOST_DISCARDS = 4, 9, 3


def hand_size(battle: Battle, seat: str) -> int:
    """A card for each group on the table; the Americans, who have the initiative, hold three more."""
    groups = len([group for group in battle.of(seat) if group.hex])
    return max(LEAST_HAND, min(MOST_HAND, groups + (0 if seat == GERMAN else 3)))


def held(charts: SkirmishCharts, battle: Battle, seat: str, kind: str) -> Sequence[str]:
    """The seat's cards of one kind, the weakest first."""
    return charts.by_kind(battle.hands.get(seat, ())).get(kind, ())


def enough(charts: SkirmishCharts, cards: Sequence[str], wanted: int) -> str:
    """The weakest card that does all that is wanted, or else the strongest."""
    return next((card for card in cards if charts.cards[card].value >= wanted), cards[-1])


def without(battle: Battle, seat: str, card: str) -> Battle:
    hand = list(battle.hands[seat])
    hand.remove(card)
    return battle.but(hands=battle.hands | {seat: tuple(hand)})


def in_order(charts: SkirmishCharts, cards: list[str]) -> tuple[str, ...]:
    return tuple(sorted(cards, key=charts.card_order.__getitem__))


@rule("S6")
def fill_hand(g: Turn, id: str, seat: str) -> Next:
    ground, battle = table(g, id)
    hand = battle.hands.get(seat, ())
    wanted = hand_size(battle, seat) - len(hand)
    if drawn := [g.draw("Draw a card", ground.charts.pack, secret=True) for _ in range(wanted)]:
        g.put(battle.but(hands=battle.hands | {seat: in_order(ground.charts, [*hand, *drawn])}))
        g.tell(f"You draw {', '.join(drawn)}.", side=side_of(seat), only=[seat])
    return []
