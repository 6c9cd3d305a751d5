"""What the console leaves out during play, and where the rest is."""

import pytest

from tests.support import GM
from tracker.tui.roster import Roster


@pytest.fixture
def playing(home, tmp_path):
    def begin(game, script):
        with GM.new(tmp_path / "brief.campaign", game=game) as gm:
            gm.play(script)
            return gm.path

    return begin


def row_with(text, word):
    return next(line for line in text.splitlines() if word in line)


async def test_a_casters_nanounits_outlast_experience_on_her_row(console, playing):
    path = playing(
        "gamma-world",
        """
        character Vex player=yes hp=30 xp=6200/9000 ammo=6/6 nanounits=40/64
        character Marguerite player=yes hp=14 xp=6200/9000 ammo=6/6
        effect Vex Shaken 3r
        effect Vex Entangled 3r
        """,
    )
    for size in ((80, 24), (100, 30)):
        async with console(path, size) as gm:
            vex = row_with(gm.play.board.table_panel.text, "Vex")
            assert "40/64" in vex
            assert "Entangled" in vex


async def test_a_swarm_at_work_is_in_view_before_idle_hives(console, playing):
    hives = "\n".join(f"hive Hive{number} owner=Ash" for number in range(12))
    path = playing(
        "eclipse-phase",
        f"character Ash hp=90\n{hives}\ndeploy disassembler Eaters\nengage Eaters Ash\nfight Ash=9",
    )
    async with console(path) as gm:
        assert "Eaters" in gm.play.board.table_panel.text.splitlines()[2]


def test_a_folded_mob_shows_the_range_of_a_stat_among_those_who_are_up(party):
    def row():
        lines = Roster(party.table, None, 79, 11).view(0, 11).lines
        return row_with("\n".join(line.plain for line, _ in lines), "Hoop-*")

    party.play("set Hoop-2 defense=17")
    assert "13–17" in row()
    party.play("hurt Hoop-2 20")
    assert "17" not in row()


async def test_what_is_due_tomorrow_takes_one_row_and_in_a_fight_is_only_counted(console, party):
    party.play("pool Wardens rations 5 regen=-1/1d\neffect Vex Shaken 2r")
    async with console(party.path, (140, 40)) as gm:
        coming = gm.play.board.coming
        assert [line.strip() for line in coming.text.splitlines()] == [
            "2r Vex: Shaken ends",
            "3 later, from 1d",
        ]
        await gm.enter("end fight")
        assert coming.text.count("rations") == 1
        assert "Vex & 2 more" in coming.text


async def test_assumed_numbers_take_one_row_and_replay_names_them_all(console, playing):
    path = playing(
        "aberrant",
        """
        character Mira quantum=4 intelligence=4 engineering=3 bolt=3
        gadget Lance maker=Mira quantum=2
        fit Lance power Bolt 2 level=2
        """,
    )
    async with console(path) as gm:
        await gm.enter("fit Lance battery 8")
        last = gm.play.log_view.text.splitlines()[-1]
        assert last.strip().startswith("Assumed: gadgets.price.battery-points +")
        await gm.press("f3")
        assert "gadgets.price.battery-points=2" in gm.screen.log_view.text


async def test_the_end_of_a_session_tells_only_health_and_what_is_run_down(console, party):
    party.play("session One\npool Vex scrip 12\nspend Vex ammo 2\npool Vex luck 3 max=3")
    async with console(party.path, (140, 40)) as gm:
        await gm.enter("end session")
        vex = row_with(gm.play.log_view.text, "Vex closes")
        assert "hp 23/30" in vex
        assert "ammo 4/6" in vex
        assert "luck" not in vex
        await gm.press("f3")
        assert "scrip 12, luck 3/3" in row_with(gm.screen.log_view.text, "Vex closes")


async def test_a_long_wait_shows_the_last_of_a_workshops_rolls(console, playing):
    path = playing(
        "aberrant",
        """
        character Mira player=yes quantum=4 intelligence=4 engineering=3 bolt=3 willpower=6
        gadget Lance maker=Mira quantum=4
        fit Lance power Bolt 3 level=2
        work Lance
        """,
    )
    async with console(path) as gm:
        await gm.enter(f"wait 12w dice={','.join(['t1'] * 12)}")
        log = gm.play.log_view.text
        assert log.count("Lance gains") == 1
        assert "+84d: Lance gains" in log
        assert "F3 has it all" in log


async def test_a_volley_that_is_too_tall_takes_a_row_for_each_shooter(console, playing):
    path = playing(
        "eclipse-phase",
        """
        character Ash hp=900 fray=20
        character Thug hp=30 guns=60 count=6
        weapon Thug-* pistol skill=guns damage=2d10 ranged
        """,
    )
    async with console(path) as gm:
        await gm.enter(f"attack Ash by=Thug-* dice={','.join(['21,90,3,4'] * 6)}")
        rows = [line for line in gm.play.log_view.text.splitlines() if "→ Ash" in line]
        assert len(rows) == 6
        assert all("hit · 7 damage" in line for line in rows)


async def test_an_audit_keeps_its_rows_whole_when_the_side_panel_returns(console, party):
    party.play("spend Vex ammo 1\nspend Vex ammo 2")
    async with console(party.path) as gm:
        await gm.enter("end fight\nremove Hoop-*\naudit Vex ammo\nnote Later")
        *_, first, second, note = gm.play.log_view.text.splitlines()
        assert "Later" in note
        assert first.index("Day 1") == second.index("Day 1")


async def test_the_audit_screen_opens_on_the_last_session_until_something_moves(console, party):
    party.play("session One\nspend Vex ammo 2\nsession Two")
    async with console(party.path) as gm:
        await gm.press("f4")
        assert "session 1" in gm.screen.banner.text
        await gm.press("escape")
        await gm.enter("spend Vex ammo 1")
        await gm.press("f4")
        assert "session 2" in gm.screen.banner.text


async def test_a_ruling_is_not_shown_beside_its_need_and_goes_once_settled(console, playing):
    path = playing("eclipse-phase", "deploy guardian Wardens\ndeploy spy Eyes")
    async with console(path, (140, 40)) as gm:
        assert gm.play.board.notices.text.count("notices") == 1
        await gm.enter("set Eyes authorized=yes")
        assert not gm.play.board.notices.display


async def test_only_the_latest_alert_about_someone_is_shown(console, playing):
    path = playing(
        "eclipse-phase",
        "character Ash player=yes hp=40\ndeploy disassembler Eaters\nengage Eaters Ash",
    )
    async with console(path, (140, 40)) as gm:
        await gm.enter("wait 1h through")
        alerts = [
            line for line in gm.play.campaign.log.item(gm.entries).reply if line.needs_attention
        ]
        assert sum("Ash is" in line.text for line in alerts) > 1
        assert gm.play.board.notices.text.count("Ash is") == 1
        assert "Ash is dead" in gm.play.board.notices.text


def test_a_save_that_is_made_once_lapses_outside_a_fight(party):
    party.play('effect Vex Knockout save=will:15 on-failure="hurt $who 1"')
    party.play("end fight\nwait 9m")
    assert party.get("Vex effects") == ["Knockout"]
    assert "Knockout save lapses" in party("wait 4w").text
    assert party.get("Vex effects") == []


async def test_help_in_two_columns_closes_up_when_the_side_panel_returns(console, party):
    async with console(party.path) as gm:
        await gm.enter("help")
        await gm.press("escape", "pagedown")
        assert "undo  take back the last line" in gm.play.log_view.text
