import csv
import json
from io import StringIO

import pytest

from tests.support import GM, sql, tracker
from tracker.reports.audit import audit, reason_of
from tracker.reports.pool_totals import Question


@pytest.fixture
def books(gm):
    gm.play("""
        character Vex level=1 nanounits=60/60 hp=20
        session One
        cast Vex flight dice=15,13
        cast Vex flight dice=15,2
        wait 10m
        wait 20m
        scene Second
        spend Vex nanounits 5 for="the mole's bribe" secret
        session Two
        cast Vex induce-mutation dice=15,1
        adjust Vex nanounits 9
    """)
    return gm


def rows(gm, **filters):
    found = audit(gm.journal, Question("Vex", "nanounits", **filters)).rows
    return [(row.entry, reason_of(row), row.change, row.balance, row.standing) for row in found]


def test_the_register(books):
    assert rows(books) == [
        (1, "bonding", 60, 60, ""),
        (3, "Flight", -14, 46, ""),
        (4, "Flight (wasted)", -14, 32, ""),
        (6, "recovery", 3, 35, ""),
        (8, "the mole's bribe", -5, 30, ""),
        (10, "Induce Mutation (lost)", -23, 7, ""),
        (10, "maximum now 37: mishap with Induce Mutation", 0, 7, ""),
        (11, "set by the GM (correction)", 2, 9, ""),
    ]
    flight = audit(books.journal, Question("Vex", "nanounits")).rows[1]
    assert flight.roll == "Concentration 15 vs 15, Control 13 vs 13"


def test_filters_keep_the_true_opening_balance(books):
    books.play("""
        audit Vex nanounits session=1 -> {"opening": 60, "gained": 3, "spent": 33, "closing": 30}
        audit Vex nanounits scene=2 -> {"opening": 35, "gained": 2, "spent": 28, "closing": 9}
        audit Vex nanounits session=1 scene=2 -> {"opening": 35, "gained": 0, "spent": 5, "closing": 30}
        audit Vex hp session=2 -> {"opening": 20, "gained": 0, "spent": 0, "closing": 20}
        audit Vex nanounits session=1 reason=flight ~ 60 + 0 gained − 28 spent -2 for other reasons = 30
        audit Vex nanounits session=3 !! Sessions run from 1 to 2
        audit Vax nanounits !! Known: Vex
        audit Vex gold !! Known: nanounits, hp
    """)
    assert rows(books, reason="wasted") == [(4, "Flight (wasted)", -14, 32, "")]


def test_a_reset_belongs_to_the_session_that_ends(gm):
    gm.play("""
        character Vex
        pool Vex luck 3 reset=session
        session One
        spend Vex luck 2
        session Two
        audit Vex luck session=1 -> {"opening": 3, "gained": 2, "spent": 2, "closing": 3}
        audit Vex luck session=2 -> {"opening": 3, "gained": 0, "spent": 0, "closing": 3}
    """)


def test_all_explains_why_last_weeks_figure_moved(books):
    books.play("amend 8 spend Vex nanounits 1\nspend Vex nanounits 2\nundo")
    assert books("audit Vex nanounits session=1").value["closing"] == 34
    assert rows(books, session=1, everything=True)[-2:] == [
        (8, "the mole's bribe", -5, 30, "amended"),
        (8, "spent", -1, 34, ""),
    ]
    assert rows(books, session=2, everything=True)[-1] == (13, "spent", -2, 7, "undone")


def test_players_see_no_secret_and_it_still_adds_up(books):
    reply = books("audit Vex nanounits players")
    assert "bribe" not in reply.text
    assert reply.value == books("audit Vex nanounits").value
    assert (8, "secret", -5, 30, "") in rows(books, players=True)
    assert books("audit Vex nanounits reason=bribe players").value["spent"] == 0


def test_summaries(books):
    books.play("""
        audit ~ Audit of session 2
        audit ~ lost for good -23, GM corrections +2
        audit Vex ~ bought a result -14, wasted on failures -14
        remove Vex
        audit Vex nanounits -> {"opening": 0, "gained": 65, "spent": 56, "closing": 9}
    """)
    table = books("audit Vex nanounits by-session").text.splitlines()
    assert [line.split()[2:7] for line in table[2:]] == [
        ["1", "60", "3", "33", "30"],
        ["2", "30", "2", "23", "9"],
    ]


def test_luck_keeps_typed_and_rolled_apart_and_admits_small_samples(gm):
    gm.play(
        "character Vex\nroll 1d20 by=Vex\nroll 1d20 by=Vex dice=t9\n"
        + "roll 1d20 by=Vex dice=18\n" * 19
    )
    assert {row["verdict"] for row in gm("luck Vex").value} == {
        "too few to say",
        "totals only, so not judged",
    }
    gm.play("roll 1d20 by=Vex dice=18\nroll 1d20 by=Vex dice=1\nundo")
    typed = next(row for row in gm("luck Vex").value if row["source"] == "typed")
    assert (typed["count"], typed["average"], typed["expected"]) == (20, 18, 10.5)
    assert typed["verdict"].startswith("high")


def test_csv_holds_no_formula(gm):
    gm.play('character "=cmd|x" hp=9\nspend "=cmd|x" hp 2 for="@SUM(1)"\nnote +1+1')
    register = list(
        csv.DictReader(
            StringIO(tracker("audit", gm.path, "=cmd|x", "hp", "--format", "csv").stdout)
        )
    )
    assert [(row["reason"], row["change"], row["balance"]) for row in register] == [
        ("opening balance", "", "0"),
        ("opened", "9", "9"),
        ("'@SUM(1)", "-2", "7"),
    ]
    for report in ("audit", "log"):
        cells = [
            cell
            for row in csv.reader(StringIO(tracker(report, gm.path, "--format", "csv").stdout))
            for cell in row
        ]
        assert any(cell.startswith("'=cmd") for cell in cells)
        assert not any(cell.startswith(("=", "+", "@")) for cell in cells)
    assert (
        json.loads(tracker("audit", gm.path, "=cmd|x", "hp", "--format", "json").stdout)["closing"]
        == 7
    )


def test_a_filtered_csv_still_adds_up(books):
    for narrowed in (["--last", "1"], ["--reason", "wasted"]):
        text = tracker("audit", books.path, "Vex", "nanounits", "--format", "csv", *narrowed).stdout
        assert sum(int(row["change"] or 0) for row in csv.DictReader(StringIO(text))) == 9


def test_all_shows_a_dropped_line_once_with_its_note(gm):
    gm.play("character Vex hp=30\nhurt Vex 1\nhurt Vex 5 # the trap\namend 2 hurt Vex 2\ndrop 3")
    assert gm("audit Vex hp all").text.count("the trap") == 1
    assert "the trap" not in gm("audit Vex hp all players").text


def test_a_session_says_what_its_spending_went_on(books):
    books.play("""
        audit Vex nanounits session=1 ~ It went on: Flight 28, the mole's bribe 5
        audit Vex nanounits session=1 players ~ It went on: Flight 28, secret 5
    """)


def test_a_register_says_who_hit_whom_with_what(tmp_path):
    with GM.new(tmp_path / "plain.campaign", game="plain") as gm:
        gm.play("""
            character Vex hp=20 defense=10 player=yes ammo=5/5
            character Orc hp=9 defense=10
            weapon Orc Axe damage=4
            weapon Vex Rifle damage=2 uses=ammo
            attack Vex by=Orc dice=15
            attack Orc by=Vex dice=15
            audit Vex hp ~ Orc's Axe
            audit Orc hp ~ Vex's Rifle
            audit Vex ammo players ~ Rifle at Orc
            audit Vex hp players ~ damage from Orc
        """)
        assert "Axe" not in gm("audit Vex hp players").text


@pytest.fixture
def skirmish(plain):
    plain.play("""
        character Vex hp=50 defense=10 player=yes ammo=9/9
        character Orc hp=9 defense=10 count=4
        character Wolf hp=9 defense=10 owner=Orc-4
        weapon Orc-* Axe damage=4
        weapon Vex Rifle damage=2 uses=ammo
        attack Vex by=Orc-* dice=15,15,15,15
        attack Orc-1 by=Vex dice=15
        attack Orc-2 by=Vex dice=15
        attack Orc-3 by=Vex dice=15
        attack Wolf by=Vex dice=15
        spend Vex ammo 1 for="the Orc bribe" secret
        pool Vex ammo max=12
        rename Orc-1 Grub
        set Orc-2 known-as=Brute
        set Orc-4 hidden=yes
        remove Grub,Orc-2,Orc-3,Orc-4
    """)
    return plain


def searched(gm, pool, text):
    found = audit(gm.journal, Question("Vex", pool, reason=text, players=True))
    assert found.accounts[0].spent.total() == -sum(min(row.change, 0) for row in found.rows)
    return [row.reason for row in found.rows]


def test_players_search_only_the_reasons_that_they_get(skirmish):
    assert searched(skirmish, "hp", "from") == [
        "damage from Grub",
        "damage from Brute",
        "damage from Orc-3",
    ]
    assert searched(skirmish, "ammo", "rifle") == [
        "Rifle at Orc-1",
        "Rifle at Brute",
        "Rifle at Orc-3",
    ]
    for text in ("axe", "orc-2", "orc-4", "wolf", "bribe"):
        assert searched(skirmish, "hp", text) == searched(skirmish, "ammo", text) == [], text


@pytest.mark.parametrize("pool", ["hp", "ammo"])
def test_a_search_finds_the_rows_of_the_whole_register_that_hold_its_text(skirmish, pool):
    whole = searched(skirmish, pool, "")
    for text in "aeor3":
        assert searched(skirmish, pool, text) == [each for each in whole if text in each.lower()]
    sql(skirmish.path, "UPDATE postings SET words=NULL")
    assert searched(skirmish, pool, "") == whole


def test_a_blow_from_one_of_a_mob_shows_only_its_own_rolls(plain):
    plain.play("""
        character Ann hp=30 defense=10
        character Bo like=Ann
        character Rat hp=2 count=3
        weapon Rat-* bite damage=1d4
        attack Ann,Bo by=Rat-* dice=11,1,12,2,13,3
    """)
    found = audit(plain.journal, Question("Ann", "hp")).rows
    assert [row.roll for row in found[1:]] == [
        "Attack 11 vs 10, Damage 1",
        "Attack 13 vs 10, Damage 3",
    ]


def test_a_summary_names_spending_by_its_purpose_and_leaves_out_wounds(books):
    books("hurt Vex 3")
    reports = books.campaign.reports
    assert reports.spending(reports.audit(Question("Vex", players=True))) == {
        "nanounits: Flight": 28,
        "nanounits: Induce Mutation": 23,
        "nanounits: secret": 5,
    }
    wasted = reports.audit(Question(session=1, reason="wasted"))
    assert reports.spending(wasted) == {"nanounits: Flight": 14}


def test_an_amount_stands_apart_from_a_numbered_name(plain):
    plain.play("""
        character Vex ammo=9/9
        session One
        spend Vex ammo 2 for="shots at Orc-1"
        audit Vex ammo session=1 ~ It went on: shots at Orc-1 (2)
    """)


@pytest.mark.parametrize(
    ("cut", "whole"),
    [
        ("audit Ve", "audit Vex"),
        ("audit Ve nanou session=1", "audit Vex nanounits session=1"),
        ("audit Vex nanou", "audit Vex nanounits"),
        ("luck Ve", "luck Vex"),
        ("luck Ve session=2", "luck Vex session=2"),
    ],
)
def test_a_name_may_be_cut_short(books, cut, whole):
    assert books(cut).value == books(whole).value


@pytest.mark.parametrize("verb", ["audit", "luck"])
def test_a_cut_name_that_fits_two_is_refused_with_both(books, verb):
    books("character Vera hp=5")
    books.refuses(f"{verb} Ve", f"{verb} Vex · {verb} Vera")


def test_luck_after_a_name_is_not_taken_for_the_verb_if_she_has_such_a_pool(books):
    books("pool Vex luck 3")
    books.refuses("Vex luck", "get Vex luck")
