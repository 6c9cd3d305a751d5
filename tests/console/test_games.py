"""The console in each game's example campaign."""

import pytest

from tracker import campaign_files
from tracker.core.state import Actor


@pytest.mark.parametrize("game", ["gamma-world", "eclipse-phase", "aberrant", "nanomancy"])
async def test_every_fighter_and_condition_is_in_view_at_80_by_24(console, tmp_path, game):
    campaign_files.play_example(game, path := tmp_path / "example.campaign")
    async with console(path) as gm:
        for _ in range(4):
            table, text = gm.play.campaign.table, gm.play.table_panel.text
            assert "…" not in text
            for slot in table.fight.order:
                assert table.slot_name(slot) in text
                for who in (table.get(id, Actor) for id in slot.members):
                    if not getattr(who, "mob", ""):
                        assert all(effect.name in text for effect in who.effects.values())
            await gm.press("ctrl+n")
