"""Loading and saving characters as CSV, TSV and xlsx."""

import csv
import datetime
import io
import itertools
import zipfile

import openpyxl
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.support import GM, ROOT
from tracker.campaign import preview
from tracker.engine.sheets.weapons_and_powers import weapon_terms
from tracker.engine.state.prepared import Template
from tracker.engine.state.things import Character
from tracker.language.words import is_blank
from tracker.text import quote

CLEAN = [
    ["Name", "Player", "HP", "Defense", "Init", "Will", "Darts", "Sling"],
    ["Brâm", "yes", "30", "15", "+2", "-1", "3/8", "+4 1d6+1"],
    ["Old Nell", "no", "7/12", "11", "+0", "5", "", ""],
]


def as_csv(rows, delimiter=","):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(rows)
    return text.getvalue()


def as_xlsx(*tabs):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for rows in tabs:
        sheet = book.create_sheet(f"Tab{len(book.worksheets) + 1}")
        for row in rows:
            sheet.append(row)
    data = io.BytesIO()
    book.save(data)
    return data.getvalue()


def put(gm, content, name="in.csv"):
    (gm.path.parent / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return f"sheets load {name}"


def sheets(gm, kind=Character):
    def pools(who):
        return {
            n: (p.value, p.max, p.reset, p.regen, p.secret, p.item) for n, p in who.pools.items()
        }

    return {
        who.name: (who.traits, pools(who), who.weapons, who.hidden, who.offstage, who.parts)
        for who in gm.table.things(kind)
    }


def test_a_row_becomes_a_character(gm):
    assert gm(put(gm, as_csv(CLEAN))).value == ["Brâm", "Old Nell"]
    gm.play("""
        get Brâm player -> true
        get Brâm initiative -> "1d20+2"
        get Brâm darts.max -> 8
        get "Old Nell" hp -> 7
        get "Old Nell" darts !! No field
        attack "Old Nell" by=Brâm dice=7,2 -> "hit"
        get "Old Nell" hp -> 4
    """)


@pytest.mark.parametrize("shown_as", ["# ?/?", "?/???"])
def test_a_number_shown_as_a_fraction_is_a_challenge_rating_and_no_pool(gm, shown_as):
    def with_fraction(heading):
        book, data = openpyxl.Workbook(), io.BytesIO()
        book.active.append(["Name", "HP", heading])
        book.active.append(["Rat", 3, 0.25])
        book.active["C2"].number_format = shown_as
        book.save(data)
        return put(gm, data.getvalue(), "in.xlsx")

    gm.play(f"{with_fraction('AC')} !! row 2, column C (AC): That is a number shown as")
    gm(with_fraction("CR"))
    assert gm.get("Rat cr") == "1/4"


UNTIDY = {
    "semicolons in Windows-1252": as_csv(CLEAN, ";").encode("cp1252"),
    "tabs in UTF-16": as_csv(CLEAN, "\t").encode("utf-16"),
    "sideways": as_csv(zip(*CLEAN, strict=True)),
    "sideways with no corner": as_csv(zip(["", *CLEAN[0][1:]], *CLEAN[1:], strict=True)),
    "a title, gaps, a sum and a remark": as_csv(
        [
            ["Our party"],
            [],
            CLEAN[0],
            CLEAN[1],
            [],
            CLEAN[0],
            CLEAN[2],
            ["Total", "", 37],
            [],
            ["Ask Kit"],
        ]
    ),
    "many empty rows at the end": as_csv(CLEAN) + ",,\n" * 25_000,
    "a code fence": f"```\n{as_csv(CLEAN)}```\n",
    "a column with no heading": as_csv([[n or "", *row] for n, row in enumerate(CLEAN)]),
    "other words and numbers": (
        "Character Name; PLAYER ;Current HP;Max HP;Armor Class;Initiative;Will Save;Darts;Sling\n"
        "Bra\u0302m;✓;30,0;30;15 (hide);2;−1;3 / 8;+4, 1d6 + 1\n"
        "Old  Nell;GM;7;12;１１;0;+5;n/a;—\n"
    ),
    "xlsx behind a tab of notes": as_xlsx(
        [["Read me"]],
        [
            CLEAN[0],
            ["Brâm", True, 30.0, 15, 2, -1, "3/8", "+4 1d6+1"],
            ["Old Nell", False, "7/12", 11, 0, 5],
        ],
    ),
}


@pytest.mark.parametrize("how", UNTIDY)
def test_an_untidy_file_gives_the_same_characters(gm, how):
    gm(put(gm, as_csv(CLEAN)))
    clean = sheets(gm)
    gm("undo")
    gm(put(gm, UNTIDY[how]))
    assert sheets(gm) == clean


@pytest.mark.parametrize(
    ("content", "saying"),
    [
        (
            "Name;AC;HP\nA;5;2\nB;5;1.600",
            "row 3, column C (HP): 1.600 could be read two ways",
        ),
        ("Name;AC;HP\nA;5;1,600", "row 2, column C"),
        ("Name,HP,AC\nA,5,9\nB,5,high", "row 3, column C (AC)"),
        ("Name,A,B\nHP,5,5\nAC,9,high", "row 3, column C (AC)"),
        ("Name,HP\nRat,5\nrat,6", "also in row 2"),
        ("Name,HP\n,5", "row 2, column A"),
        ("Name,HP,Hit points\nA,5,6", "column B gives another hp"),
        ("Name,HP,Darts\nA,5,5-Apr\nB,5,2/9", "is a date"),
        ("Name,HP,AC\nA,5,#REF!", "spreadsheet's error"),
        ("Name,HP\nSmith, Jo,5", "row 2, column C"),
        ("Name,HP,Sling\nA,5,+1 1d4\nB,5,lost", "row 3, column C"),
        ("Name,HP,Sling\nA,5,+1 1d4 force", "row 2, column C"),
        ('Name,HP\n"A,5\nB,6', "row 2: a quote is never closed"),
        ("Player,HP\nyes,5\nno,6", "no column of names"),
        ("Name,HP\nStart,5", "is a place already"),
        ("", "no row of headings"),
        (as_xlsx([["Name", "HP"], ["A", datetime.date(2024, 4, 5)]]), "row 2, column B (HP)"),
        (as_xlsx([["Name", "HP", "AC"], ["A", 5, "=B2+5"]]), "no saved result"),
        (as_xlsx(CLEAN, CLEAN), "tab=Tab1, tab=Tab2"),
        (as_xlsx(CLEAN)[:900], "cannot be read as an xlsx"),
    ],
    ids=itertools.count(),
)
def test_a_doubtful_cell_is_named_and_nothing_is_loaded(gm, content, saying):
    gm.refuses(put(gm, content), saying)


def test_thousands_are_read_where_they_can_be_nothing_else(gm):
    gm(put(gm, 'Name,Scrip\nA,1 200\nB,"1,300"\nC,1.400.000'))
    assert [gm.get(f"{name} scrip") for name in "ABC"] == [1200, 1300, 1_400_000]


def test_a_column_of_peoples_names_marks_the_players(gm):
    gm(put(gm, "Player,Character,HP\nKit,Brâm,9\n,Nell,9"))
    gm.play("""
        get Brâm player -> true
        get Brâm played-by -> "Kit"
        get Nell player -> false
    """)


def test_templates_keep_their_dice_and_ratings(gm):
    gm(put(gm, "Creature,HP,CR\nMoth,3d4,1/8\nOx,19 (3d8+6),2") + " templates")
    gm.play("""
        spawn Moth dice=1,2,3
        get Moth-1 hp -> 6
        get Moth cr -> "1/8"
        get Ox hp -> 19
        sheets load in.csv !! add: templates
    """)


def test_loading_a_name_again_updates_only_what_the_file_gives(gm):
    gm.play("""
        character Brâm hp=10 level=3 will=2
        weapon Brâm sling damage=1d4 ranged
    """)
    assert "1 new (Old Nell), 1 updated (Brâm)" in gm(put(gm, as_csv(CLEAN))).text
    assert [gm.get(f"Brâm {stat}") for stat in ("hp", "hp.max", "level", "will")] == [30, 30, 3, -1]
    sling = gm.table.named("Brâm").weapons["sling"]
    assert (sling.damage, sling.ranged) == ("1d6+1", True)


def test_the_preview_and_the_reply_say_what_each_column_became(gm):
    line = put(gm, "Name,AC,,Dexx\nA,12,x,2")
    for text in (preview(gm.table, line).text, gm(line).text):
        assert "AC → defense, Dexx → your own dexx (not dex)" in text
        assert "column C, which has no heading" in text


def test_a_load_is_decided_again_without_its_file(gm):
    gm("character Brâm hp=10")
    gm(put(gm, as_xlsx(CLEAN), "in.xlsx"))
    (gm.path.parent / "in.xlsx").unlink()
    gm("drop 2")
    assert gm.get("Brâm hp") == 30
    gm.verify()


def test_files_past_the_limits_are_refused(gm):
    gm.refuses(put(gm, "Name,HP\n" + "a,1\n" * 21_000), "20,000 rows")
    gm.refuses(put(gm, "Name" + ",x" * 1001), "1,000 columns")
    data = io.BytesIO(as_xlsx(CLEAN))
    with zipfile.ZipFile(data, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/padding.xml", b" " * 31_000_000)
    gm.refuses(put(gm, data.getvalue()), "unpacks to over the limit of 30 MB")


VARIED = """
character Total hp=-3/20 player=yes initiative=12 will="@dex-mod+1" dex=14 cr=1/4 nanounits=5/9
character "=Sum, Jo" hp=9 initiative=+1 scrip=1.600 motto==1+1 strength=high hit=2d6 name=Jo
character 007 owner=Total hidden=yes darts=5 blank=- seen=2008-03-01 quip="+1 1d4"
character Wings offstage darts=2/3
pool Total grenade 2 max=3 reset=scene
pool Total fate 4 secret
pool Total hp regen=1/1h
weapon Total grenade damage=3d6 uses=grenade kind=fire ranged
weapon Total "Long Bow" attack=+3 damage=1d8+@str-mod crit=19
weapon Wings club attack=-1 damage=1d6 crit=19
give Wings rope 2
temp Total 3
template Moth hp=3d4
template Bare
"""


@pytest.mark.parametrize("name", ["out.csv", "out.tsv", "out.xlsx"])
@pytest.mark.parametrize(("flag", "kind"), [("", Character), ("templates", Template)])
def test_what_is_saved_loads_back_the_same(gm, name, flag, kind):
    gm.play(VARIED)
    before = dict(gm.table.states)
    gm(f"sheets save {name} {flag}")
    gm.refuses(f"sheets save {name}", "overwrite")
    gm(f"sheets load {name} {flag}")
    assert gm.table.states == before
    with GM.new(gm.path.with_name("b.campaign"), game="gamma-world") as other:
        other(f"sheets load {name} {flag}")
        assert sheets(other, kind) == sheets(gm, kind)


@pytest.mark.parametrize("script", sorted(ROOT.glob("campaigns/*.txt")), ids=lambda path: path.stem)
def test_saving_and_loading_changes_nothing_in_an_example_campaign(script, tmp_path):
    with GM.new(tmp_path / "example.campaign") as gm:
        for line in script.read_text("utf-8").splitlines():
            if not is_blank(line):
                gm(line)
        before = dict(gm.table.states)
        gm(f"sheets save {quote(str(tmp_path / 'out.csv'))}")
        gm(f"sheets load {quote(str(tmp_path / 'out.csv'))}")
        assert gm.table.states == before


def test_no_saved_cell_is_a_formula(gm):
    gm.play(VARIED)
    gm("sheets save out.csv")
    gm("sheets save out.xlsx")
    text = (gm.path.parent / "out.csv").read_text("utf-8-sig")
    cells = [cell for row in csv.reader(io.StringIO(text)) for cell in row]
    assert "'=1+1" in cells
    assert not [cell for cell in cells if cell.startswith(("=", "+", "-", "@"))]
    book = openpyxl.load_workbook(gm.path.parent / "out.xlsx")
    types = {cell.value: cell.data_type for row in book.active for cell in row}
    assert types["=1+1"] == "s"
    assert "f" not in types.values()


@settings(
    max_examples=40, derandomize=True, suppress_health_check=[HealthCheck.function_scoped_fixture]
)
@given(st.lists(st.text("01d/.,+-=' x;", min_size=1, max_size=6), min_size=2, max_size=2))
def test_any_text_survives_saving_and_loading(gm, texts):
    lines = (f"character N{gm.journal.last.number} quip={quote(text)}" for text in texts)
    made = sum(gm.campaign.execute(line).ok for line in lines)
    if made:
        before = sheets(gm)
        gm("sheets save out.csv overwrite")
        gm(f"undo {made}")
        gm("sheets load out.csv")
        assert sheets(gm) == before
        gm("undo")


def test_a_load_is_amended_without_its_file(gm):
    gm(put(gm, as_csv(CLEAN)))
    (gm.path.parent / "in.csv").unlink()
    gm("amend 2 sheets load in.csv offstage")
    assert gm.get("Brâm offstage") is True


@pytest.mark.parametrize(
    ("before", "table", "after"),
    [
        ("15/22", "HP\nTick,22", (15, 22)),
        ("15/22", "HP\nTick,22 (3d8+9)", (15, 22)),
        ("15/22", "HP\nTick,26", (19, 26)),
        ("15/22", "Max HP\nTick,26", (19, 26)),
        ("22/22", "HP\nTick,26", (26, 26)),
        ("15/22", "HP\nTick,18", (15, 18)),
        ("15/22", "HP\nTick,10", (10, 10)),
        ("-2/22", "HP\nTick,26", (-2, 26)),
        ("15/22", "HP\nTick,3d8", (15, 22)),
        ("15/22", "HP\nTick,22/22", (22, 22)),
        ("15/22", "Current HP\nTick,9", (9, 22)),
        ("15/22", "HP,Max HP\nTick,20,26", (20, 26)),
    ],
)
def test_loading_again_keeps_wounds_unless_the_file_gives_the_balance(gm, before, table, after):
    gm(f"character Tick hp={before}")
    gm(put(gm, f"Name,{table}"))
    assert (gm.get("Tick hp"), gm.get("Tick hp.max")) == after


def test_loading_the_same_file_again_refills_nothing_and_says_so(gm):
    line = put(gm, "Name,HP,Ammo\nTick,22,6\nOra,2d6,4/5")
    gm.play(f"""
        {line}
        hurt Tick 7
        spend Tick ammo 2
    """)
    text = gm(line).text
    assert "2 unchanged" in text
    assert "Not refilled: Tick hp 15/22, Tick ammo 4/6" in text


def test_a_template_takes_its_new_hit_points_whole(gm):
    gm("template Ox hp=5/9")
    gm(put(gm, "Name,HP\nOx,12") + " templates")
    gm.play("""
        spawn Ox
        get Ox-1 hp -> 12
    """)


def test_the_preview_starts_with_the_columns_that_are_not_taken_as_named(gm):
    shown = preview(gm.table, put(gm, "Name,HP,Level,AC\nA,9,1,12")).text
    assert "AC → defense, Name → names, HP → hp" in shown


def test_durability_is_a_characters_hp_in_eclipse_phase(gm, tmp_path):
    (tmp_path / "a.csv").write_text("Name,Durability\nAsh,30\n")
    gm.play(f"""
        game eclipse-phase
        sheets load "{tmp_path / "a.csv"}"
        get Ash hp.max -> 30
    """)


def test_a_bare_number_keeps_what_was_spent_of_the_gms_own_pool(gm, tmp_path):
    (tmp_path / "a.csv").write_text("Name,Ammo\nZed,5\n")
    gm.play(f"""
        character Zed ammo=2/5
        sheets load "{tmp_path / "a.csv"}"
        get Zed ammo -> 2
    """)


def load(gm, rows, name="rows.csv"):
    (gm.path.parent / name).write_text(as_csv(rows), encoding="utf-8")
    return gm(f"sheets load {name}")


@pytest.mark.parametrize("cell", ["Enemy", "Monster", "Game Master", "?", "NPC (ally)", "TBD"])
def test_only_a_person_under_player_makes_a_player_and_the_reply_names_them(gm, cell):
    reply = load(gm, [["Name", "Player", "HP"], ["Bram", "Kit", "9"], ["Ogre", cell, "30"]])
    assert (gm.get("Bram player"), gm.get("Ogre player")) == (True, False)
    assert "their numbers show: Bram\n" in reply.text + "\n"


def test_an_xlsx_cell_is_read_as_it_is_shown(gm, tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Name", "HP", "Charge", "Motto"])
    book.active.append(["Bram", 9, 1, "Onward_x000D_\nand upward"])
    book.active["C2"].number_format = "0%"
    book.save(tmp_path / "shown.xlsx")
    gm("sheets load shown.xlsx")
    assert (gm.get("Bram charge"), gm.get("Bram motto")) == (100, "Onward and upward")


@pytest.mark.parametrize("heading", ["GM Notes", "Secret", "DM's notes", "Notes (GM only)"])
@pytest.mark.parametrize("offstage", ["yes", "no"])
def test_a_column_for_the_gm_is_secret(gm, heading, offstage):
    rows = [["Name", "Player", "Offstage", heading], ["Bram", "yes", offstage, "is a spy"]]
    assert "kept secret" in load(gm, rows).text
    bram = gm.table.named("Bram")
    assert {bram.traits[key]: seen for key, seen in bram.secret_traits.items()} == {"is a spy": ()}


@pytest.mark.parametrize("file", ["out.csv", "out.xlsx"])
def test_secrets_and_spent_traits_come_back_from_a_saved_file(gm, tmp_path, file):
    gm.play(f"""
        character Vex hp=9 dex=16 rations=6 player=yes
        spend Vex rations 1
        set Vex infection=1 dex=6 secret
        weapon Vex knife attack=+1 damage=1d4 secret
        sheets save {file}
        sheets load {file} ~ 1 unchanged
    """)
    with GM.new(tmp_path / "b.campaign", game="gamma-world") as other:
        other(f"sheets load {file}")
        was, now = gm.table.named("Vex"), other.table.named("Vex")
    assert now.traits == was.traits
    assert now.secret_traits == {"infection": (), "dex": (16,)}
    assert now.secret_weapons == {"knife": ()}


@pytest.mark.parametrize(
    ("cell", "shown"),
    [
        ("+9/+4 1d8+2/19-20", "+9/+4, 1d8+2, crit 19"),
        ("+5 ranged (1d8/x3)", "+5, 1d8, crit x3, ranged"),
        ("+2 (1d6, 19–20/×3)", "+2, 1d6, crit 19/x3"),
        ("+3 melee (1d6+1 plus 1d6 fire)", "+3, 1d6+1 plus 1d6[fire]"),
    ],
)
def test_a_weapon_cell_is_read_in_book_notation(gm, cell, shown):
    load(gm, [["Name", "HP", "Blade"], ["Bram", "9", cell]])
    assert weapon_terms(gm.table.named("Bram").weapons["blade"]) == shown


def test_a_cell_that_is_merged_down_a_column_counts_for_each_row(gm, tmp_path):
    book = openpyxl.Workbook()
    for row in (["Name", "Will", "HP"], ["Rat", 1, 4], ["Bat", 2], ["Cat", 3, 9]):
        book.active.append(row)
    book.active.merge_cells("C2:C3")
    book.save(tmp_path / "merged.xlsx")
    gm("sheets load merged.xlsx")
    assert [gm.get(f"{name} hp") for name in ("Rat", "Bat", "Cat")] == [4, 4, 9]


def test_offstage_is_said_to_change_nothing_for_those_who_exist(gm):
    gm("character Bram hp=9")
    assert "offstage for Bram changes" in load(gm, [["Name", "Offstage"], ["Bram", "yes"]]).text
    gm.play("sheets load rows.csv offstage ~ the file makes none")


def test_a_macro_named_like_a_verb_does_not_take_a_cell(gm, tmp_path):
    file = tmp_path / "party.csv"
    file.write_text("Name,HP,Public description\nVex,9,Tall and grim\n")
    gm.play(f"""
        macro describe $who: note $who is looked over
        sheets load "{file}"
        show Vex ~ Tall and grim
    """)


def test_a_nul_neither_ends_a_file_nor_is_taken_for_an_open_quote(gm, tmp_path):
    file = tmp_path / "party.csv"
    file.write_text("Name,HP,Notes\nVex,9,tall\0\n\0\nOra,7,short\n")
    gm.play(f"""
        sheets load "{file}" skip
        get Vex hp -> 9
        get Ora hp -> 7
    """)
