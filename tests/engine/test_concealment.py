"""Dealing concealed counters afresh."""

from random import Random

import pytest

from hexside.engine.concealment import deal_afresh
from hexside.engine.errors import RuleFault

COULD_BE = {"w": ("mg", "rifles", "decoy"), "x": ("mg", "rifles", "decoy"), "y": ("mg", "rifles"), "z": ("mg",)}
POOL = ["decoy", "mg", "rifles", "decoy"]


def test_a_deal_respects_what_is_known_even_where_only_one_fits():
    for seed in range(20):
        assert deal_afresh(COULD_BE, POOL, Random(seed)) == {"w": "decoy", "x": "decoy", "y": "rifles", "z": "mg"}


def test_every_deal_that_fits_comes_up_whatever_the_order_of_the_arguments():
    could_be, deals = dict.fromkeys("xyz", ("a", "b", "c")), set()
    for seed in range(60):
        deal = deal_afresh(could_be, "abc", Random(seed))
        assert deal == deal_afresh(dict(reversed(could_be.items())), "cab", Random(seed))
        deals.add(tuple(sorted(deal.items())))
    assert len(deals) == 6


def test_knowledge_that_nothing_fits_is_a_fault():
    with pytest.raises(RuleFault, match="nothing is left"):
        deal_afresh({"x": ("mg",), "y": ("mg",)}, ["mg", "rifles"], Random(1))
