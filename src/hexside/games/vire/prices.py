"""Our prices, or a club's own."""

from msgspec import structs

from hexside.games.vire.engagement import GERMAN
from hexside.games.vire.forces import ForceList
from hexside.games.vire.state import Situation, Turn, rule
from hexside.kit import Field, Form, Next, counted

DEAREST = 3
"""Times our price. Past that, the weakest area could not afford a garrison."""


def standard_prices(g: Situation) -> dict[str, tuple[str, str, int]]:
    """The list, the name and our price of each item."""
    charts = g.setting.charts
    return {
        **{f"german {id}": ("German force list", item.name, item.price) for id, item in charts.german_list.items()},
        **{f"us {id}": ("American replacements", man.name, man.price) for id, man in charts.replacements.items()},
        **{f"us {id}": ("American support", asset.name, asset.price) for id, asset in charts.assets.items()},
    }


def american_price(g: Situation, id: str) -> int:
    charts = g.setting.charts
    return g.state.prices.get(f"us {id}", (charts.assets.get(id) or charts.replacements[id]).price)


def german_list(g: Situation) -> ForceList:
    if not g.state.prices:
        return g.setting.charts.german_list
    return {
        id: structs.replace(item, price=g.state.prices.get(f"german {id}", item.price))
        for id, item in g.setting.charts.german_list.items()
    }


@rule("A4")
def club_prices(g: Turn) -> Next:
    standard = standard_prices(g)
    fields = tuple(
        Field(key, name, tuple(range(1, DEAREST * price + 1)), price, group)
        for key, (group, name, price) in standard.items()
    )
    entered = g.form(GERMAN, Form("The club's prices", fields, "Use these prices"))
    g.set(prices={key: int(price) for key, price in entered.items() if price != standard[key][2]})
    g.tell(f"The club has changed {counted(len(g.state.prices), 'price')}. The price list is among your papers.")
    return []
