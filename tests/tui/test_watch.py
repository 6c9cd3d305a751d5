"""The players' screen."""

import shutil

from tests.shown import watch
from tests.support import GM, tracker
from tracker.campaign import Campaign
from tracker.tui.watch import OUT_OF_DATE, WatchApp

FIGHTERS = "character Vex hp=9 player=yes\ncharacter Orc hp=9\ncharacter Zork hidden=yes\n"


async def test_players_have_numbers_and_foes_have_words(demo):
    demo.play("effect Vex Hexed secret\npool Vex taint 3 secret\nset Mira hidden=yes")
    app = WatchApp(demo.campaign)
    async with app.run_test() as pilot:
        await pilot.pause()
        rows = [" ".join(row.split()) for row in app.body.content.plain.splitlines()]
        assert "▶ Ora" in app.body.content.plain
        assert "23/30" in app.body.content.plain
        assert {"Raider-4 down", "Chief hurt"} <= set(rows)
        for secret in ("Sniper", "Hexed", "taint", "Mira", "Lance", "26/34", "16/44"):
            assert secret not in app.body.content.plain


async def test_secret_arrivals_stay_off_and_a_crowd_takes_one_row(demo):
    demo.play("character Goon hp=9 count=20\njoin Goon-*=1\njoin Sniper=14 secret\nnext")
    app = WatchApp(demo.campaign)
    async with app.run_test() as pilot:
        await pilot.pause()
        assert "▶ Ora" in app.body.content.plain
        assert "Goon ×20 20 unhurt" in " ".join(app.body.content.plain.split())
        assert "Sniper" not in app.body.content.plain


def test_the_next_of_a_mob_is_its_first_who_is_standing(gm):
    gm.play("character Vex hp=9 player=yes\ncharacter Orc hp=9 count=2\nfight Vex=10 Orc-*=5")
    gm.play("hurt Orc-1 30")
    assert [row for row in watch(gm).splitlines() if "(next)" in row] == ["Orc-2 unhurt (next)"]


def test_with_a_hidden_fighter_first_the_first_who_is_seen_is_marked(gm):
    gm.play(f"{FIGHTERS}fight Zork=20 Vex=10 Orc=5")
    for _ in range(2):
        assert watch(gm).splitlines()[-2:] == ["▶ Vex hp ■■■■■■■■ 9/9", "Orc unhurt (next)"]
        gm.play("next\nnext\nnext")


def test_a_fight_of_hidden_things_does_not_show(gm):
    gm.play(f"{FIGHTERS}fight Zork=20")
    assert "Round" not in watch(gm)


def test_an_effect_goes_with_its_hidden_source(gm):
    gm.play(f"{FIGHTERS}character Witch level=5 nanounits=60/60")
    gm.play("cast Witch flight target=Vex dice=20,20 force")
    assert "Flight" in watch(gm)
    gm.play("set Witch hidden=yes")
    assert "Flight" not in watch(gm)


def test_once_prints_the_screen_with_public_countdowns_and_the_last_roll(tmp_path):
    with GM.new(tmp_path / "Who？.campaign") as gm:
        gm.play(f"{FIGHTERS}timer Fuse 3r\nroll 1d20 by=Vex dice=7\nroll 1d20 by=Zork")
    lines = [" ".join(e.split()) for e in tracker("watch", gm.path, "--once").stdout.splitlines()]
    assert list(filter(None, lines)) == [
        "Who? · Day 1 00:00:00",
        *("The party", "Vex hp ■■■■■■■■ 9/9", "Countdowns", "Fuse 3r"),
        *("Last roll", "Vex rolls 1d20: 7"),
    ]


async def test_it_follows_a_campaign_that_is_renamed_restored_or_away(gm, tmp_path):
    gm.play(FIGHTERS)
    gm.campaign.close()
    backup = shutil.copy(gm.path, tmp_path / "backup.db")
    with Campaign(gm.path) as campaign:
        app = WatchApp(campaign)
        async with app.run_test():
            renamed = gm.path.rename(tmp_path / "Renamed.campaign")
            with GM(renamed) as moved:
                moved.play("hurt Vex 4")
            app.look_for_news()
            assert "5/9" in app.body.content.plain
            assert "Renamed" in str(app.banner.content)
            assert tracker("restore", renamed, backup).returncode == 0
            app.look_for_news()
            assert "9/9" in app.body.content.plain
            renamed.rename(tmp_path / "away.db")
            app.look_for_news()
            assert OUT_OF_DATE in str(app.banner.content)
            (tmp_path / "away.db").rename(renamed)
            app.look_for_news()
            assert not app.is_stale
