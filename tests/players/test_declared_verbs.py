"""A verb from any package is open to players by its declaration alone."""

import pytest

from tests.players.player import Player
from tests.support import GM
from tracker.campaign import Campaign
from tracker.engine.deciding.decision import Decision
from tracker.engine.state.things import Thing
from tracker.engine.stats.pools import spend
from tracker.installed import CATALOG
from tracker.language.catalog import SystemCatalog
from tracker.language.declarations.commands import command
from tracker.language.declarations.systems import System


@command("pray", players=True, doer="pilgrim")
def pray(decision: Decision, pilgrim: Thing) -> None:
    """Spend a point of faith."""
    spend(decision, pilgrim, "faith", 1, "prayer")
    decision.reply.headline("{who} prays", who=pilgrim)


@command("smite")
def smite(decision: Decision, who: Thing) -> None:
    """For the GM alone."""


@pytest.fixture
def vex(tmp_path):
    shrines = System(name="shrines", title="Shrines", commands=(pray, smite))
    Campaign.create(tmp_path / "shrine.campaign")
    catalog = SystemCatalog([*CATALOG.first, shrines], CATALOG.last)
    with GM(tmp_path / "shrine.campaign", catalog) as gm:
        gm.play("character Vex faith=3/3 player=yes\ncharacter Ora faith=3/3 player=yes")
        yield Player(gm, "Vex")


def test_a_player_may_use_it_only_for_her_own(vex):
    vex.runs("pray Vex")
    assert vex.gm.get("Vex faith") == 2
    assert "Ora is not yours" in vex.refused("pray Ora")
    assert "up to the GM" in vex.refused("smite Vex")


def test_her_page_has_a_button_for_it(vex):
    assert vex.step("Pray").line == "pray Vex"
    assert "Smite" not in vex.buttons()
    vex.gm("spend Vex faith 3")
    assert "Pray" not in vex.buttons()
