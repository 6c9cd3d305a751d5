"""The scheduler's short cuts give what stepping through every moment would."""

import pytest

from tests.support import GM
from tracker.campaign import Campaign
from tracker.engine.declarations.scheduled import Routine
from tracker.engine.events.pools import Heading
from tracker.engine.stats import pools
from tracker.installed import CATALOG
from tracker.language.catalog import SystemCatalog
from tracker.language.declarations.systems import System


def _tick(decision, mill, times):
    pools.post(decision, mill, "flour", times, Heading.GAINED, "milling")


def _mill_while_the_pond_is_deep(table, thing):
    if thing.name == "Mill" and table.state("1.0").balance("water") >= 3:
        yield Routine("milling", 60, ("milling",), _tick, merges=True)


@pytest.mark.parametrize("waits", [["10m"], ["1m"] * 10])
def test_a_routine_that_another_plan_watches_is_not_paid_out_in_one_go(tmp_path, waits):
    mills = System(name="mills", title="Mills", schedule=_mill_while_the_pond_is_deep)
    Campaign.create(tmp_path / "mill.campaign")
    catalog = SystemCatalog([*CATALOG.first, mills], CATALOG.last)
    with GM(tmp_path / "mill.campaign", catalog) as gm:
        gm.play("character Pond\npool Pond water 0 regen=1/1m\ncharacter Mill flour=0/99")
        for wait in waits:
            gm(f"wait {wait}")
        assert gm.get("Mill flour") == 7
