"""How many keys the ordinary turn takes, with Enter counted."""

import pytest

from tracker.language.completion import complete

KEYS = {"\t": "tab", "\n": "enter", "↓": "down", " ": "space"}
SECOND_MOB = 'character "Feral Dog" hp=6 count=8\njoin "Feral Dog-*"=9'
ALIKE_MOB = "character Hound hp=6 count=8\njoin Hound-*=9"


async def press_all(gm, keys):
    before = gm.entries
    await gm.press(*(KEYS.get(key, key) for key in keys))
    assert gm.entries == before + 1, gm.painted
    return gm.play.campaign.journal.last.steps[0]


@pytest.mark.parametrize(
    ("more", "keys", "target"),
    [
        ("", "a 3\n", "Hoop-3"),
        (SECOND_MOB, "a h3\t\n", "Hoop-3"),
        (SECOND_MOB, "a d3\t\n", "Feral Dog-3"),
        (ALIKE_MOB, "a hou3\t\n", "Hound-3"),
    ],
)
async def test_attacking_a_mook_takes_at_most_8_keys(console, party, more, keys, target):
    party.play(more)
    async with console(party.path) as gm:
        step = await press_all(gm, keys)
    assert len(keys) <= 8
    assert step.reply[0].text.startswith(f"Vex attacks {target} with rifle")


@pytest.mark.parametrize(
    ("more", "keys", "left"),
    [
        ("", "a 3 dice=t19,t5\n", "Hoop-3 hp == 7"),
        (SECOND_MOB, "a f3\td\tt19,t11\n", '"Feral Dog-3" hp == -5'),
        (ALIKE_MOB, "a hou3\t\tt19,t11\n", "Hound-3 hp == -5"),
    ],
)
async def test_an_attack_with_called_totals_takes_at_most_16(console, party, more, keys, left):
    party.play(more)
    async with console(party.path) as gm:
        await press_all(gm, keys)
        what, value = left.split(" == ")
        assert gm.get(what) == int(value)
    assert len(keys) <= 16


@pytest.mark.parametrize(
    "keys", ["sv Wardens ref\t15 3d6 fire half\n", "save ward\tref\t15 3d6 fire h\t\n"]
)
async def test_a_save_for_half_by_a_group_takes_at_most_35(console, party, keys):
    party.play(SECOND_MOB)
    async with console(party.path) as gm:
        step = await press_all(gm, keys)
        assert gm.get("Ora hp") < 14
    assert len(keys) <= 35
    assert [check.target for check in step.checks] == [15] * 3
    assert step.checks[0].terms[0].label == "reflex"


@pytest.mark.parametrize(
    ("keys", "who"), [("e h3\tsh\t2r\n", "Hoop-3"), ("e mar\tsh\t\n", "Marguerite")]
)
async def test_a_known_condition_takes_at_most_12(console, party, keys, who):
    party.play(SECOND_MOB)
    async with console(party.path) as gm:
        await press_all(gm, keys)
        assert gm.get(f"{who} effects") == ["Shaken"]
    assert len(keys) <= 12


def test_a_weapon_is_completed_without_its_key(party):
    assert [each.text for each in complete(party.table, "a 3 ri").suggestions] == ["rifle"]


@pytest.mark.parametrize(
    ("line", "is_error"),
    [
        ("hu", False),
        ("hurt Marg", False),
        ("e h3", False),
        ("hurt Vex 2d", False),
        ("wait 10 minu", False),
        ("a 3 dice=t", False),
        ('hurt "Ma', False),
        ("hurt Vex 2d ", True),
        ("hurt Zed 3", True),
        ("hurt Zed 3 ", True),
        ("spend Vex ammo 9", True),
    ],
)
async def test_only_what_more_typing_cannot_mend_shows_as_an_error(console, party, line, is_error):
    async with console(party.path) as gm:
        await gm.type(line)
        (shown,) = gm.play.prompt_area.preview.lines
        assert any("error" in str(span.style) for span in shown.spans) == is_error, shown.plain


async def test_a_half_typed_name_previews_the_line_that_tab_would_make(console, party):
    async with console(party.path) as gm:
        await gm.type("a Hoo")
        assert "After Tab · DC 13 · 75% success" in gm.play.prompt_area.preview.text


@pytest.mark.parametrize(
    ("line", "shown"), [("a 3 bon", "So far · DC 13"), ("a 3 with=", "After Tab · DC 13")]
)
async def test_a_half_typed_option_keeps_the_odds_in_view(console, party, line, shown):
    async with console(party.path) as gm:
        await gm.type(line)
        assert gm.play.prompt_area.preview.text.startswith(shown)


async def test_the_end_of_a_line_longer_than_the_prompt_stays_in_view(console, party):
    async with console(party.path) as gm:
        await gm.type(f"note {'far ' * 40}")
        await gm.press(*"away")
        assert "far away" in gm.painted.splitlines()[-3]
        await gm.press("home")
        assert "› note far" in gm.painted.splitlines()[-3]
