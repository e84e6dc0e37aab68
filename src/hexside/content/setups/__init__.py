"""The set-up notation of the Battalion Combat Series, as players paste it. See docs/importing.md.

C38.26: 2 Inf Div HQ (5 Arty Asset Points, Fat-1 marker), 741 Arm Bn [4] (Support)
"""

from hexside.content.setups.checking import check
from hexside.content.setups.known import Known
from hexside.content.setups.model import Arrival, Item, Order, Placement, Problem, SetUp
from hexside.content.setups.reader import read_setup
from hexside.content.setups.text import SIZE_LIMIT, read_text

__all__ = [
    "SIZE_LIMIT",
    "Arrival",
    "Item",
    "Known",
    "Order",
    "Placement",
    "Problem",
    "SetUp",
    "check",
    "read_setup",
    "read_text",
]
