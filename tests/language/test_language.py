import shutil

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support import GM, REGISTRY
from tracker.campaign import Conversation, preview
from tracker.language.completion import complete
from tracker.language.forms import fields_of


def test_names_ignore_case_normal_form_and_the_shape_of_quotes(gm):
    gm.play("""
        CHARACTER Zoë HP=9
        get ZOE\u0308 hp -> 9
        character "Tom, the Elder" hp=5
        character D’Arcy hp=5
        hurt “tom, the elder”, d'arcy\u00a0\t2
        get "Tom, the Elder" hp -> 3
        get D'Arcy hp -> 3
        place zoë !! taken by a character
        timer START 1h !! taken by a place
        hurt Zoe 1 !! Did you mean Zoë?
        hurt "Zoë 1 !! never closed
    """)


def test_a_flag_is_a_name_where_the_line_needs_one(gm):
    gm.play("""
        character Secret hp=5
        hurt Secret 1
        effect Secret Force
        get Secret effects -> ["Force"]
        note They may use force ~ They may use force
        note 2+2=4, she said "twice" ~ 2+2=4, she said "twice"
    """)
    assert not gm.journal.last.steps[0].secret
    assert gm("note The code is 12 secret").lines[0].text == "The code is 12"
    assert gm.journal.last.steps[0].secret


def test_slips_are_refused_with_the_nearest_form(gm):
    gm.play("""
        character Vex hp=9
        hrut Vex 1 !! Did you mean hurt?
        hurt Vex !! AMOUNT is missing
        hurt Vex 1 knd=fire !! Did you mean kind=?
        hurt Vex 1 kind=frie !! Did you mean fire?
        roll 1d6 dc=1 dc=2 !! given twice
        end !! end fight or end scene or end session
        character Ora levle=3 !! Did you mean level?
        character Ora wismod=3 !! Did you mean wis-mod?
        character Ora cuont=3 !! Did you mean count?
        character Old Tom !! "quotes"
        character Ora mp=3 luck=high ~ your own traits: mp, luck
        get Ora luck -> "high"
        cast Vex thermal-blom !! Did you mean thermal-bloom?
        cast Vex plasma-blst !! Did you mean plasma-blast?
        wait 5 !! not a duration
        get Vex hpp !! Did you mean hp?
    """)


def test_a_note_stays_with_its_entry(gm):
    gm("character Vex#1 hp=3 # met at the inn")
    assert gm.get("Vex#1 hp") == 3
    assert gm.journal.last.typed.endswith("# met at the inn")


def test_aliases_live_in_the_campaign(gm):
    gm.play("""
        character Vex hp=20
        alias ouch hurt Vex # a note is no part of it
        alias next hurt Vex !! not a command
        alias loop loop !! No command loop
    """)
    gm.reopen()
    gm.play("ouch 3\nh Vex 1\nget Vex hp -> 16\nunalias ouch\nouch 3 !! No command")


def test_limits_are_stated(gm):
    gm.refuses("note " + "x" * 4000, "4,000 characters")
    gm.play(f"""
        character Rat count=1001 !! at most 1,000
        character {"x" * 61} !! 60 characters
        wait 1001y !! 1,000 years
    """)


def suggestions(gm, line):
    return [each.text for each in complete(gm.table, line).suggestions]


def test_completion_knows_the_context(demo):
    assert suggestions(demo, "cast ")[0] == "Ora"
    assert "Mira" not in suggestions(demo, "cast ")
    assert suggestions(demo, "cast Ora ")[0] == "thermal-bloom"
    assert "plasma-blast" not in suggestions(demo, "cast Ora ")
    assert suggestions(demo, "c Vex ")[0] == "plasma-blast"
    assert "crush" not in suggestions(demo, "cast Vex ")
    assert suggestions(demo, "cast Ora crush ra") == ["range="]
    assert suggestions(demo, "cast Ora crush target=")[0] == "Raider-1"
    assert suggestions(demo, "hurt Vex,Ch") == ["Chief"]
    assert suggestions(demo, "cast Vex flight with=d") == ["duration"]
    assert suggestions(demo, "spend Vex am") == ["ammo"]
    assert suggestions(demo, "end ") == ["fight", "scene", "session"]
    assert suggestions(demo, "amend 3 spend Vex am") == ["ammo"]
    assert complete(demo.table, "odds c Vex pl").start == len("odds c Vex ")
    demo('character "Old Tom"')
    assert suggestions(demo, 'hurt "Old T') == ['"Old Tom"']
    assert suggestions(demo, "hurt Vex 3 # Ch") == []


def test_a_preview_gives_cost_and_odds_and_rolls_nothing(demo):
    dice = demo.random.getstate()
    assert preview(demo.table, "hurt Vex 18").text == "Vex takes 18 damage · Vex hp 23 → 5"
    assert preview(demo.table, "hurt Vex 2d6").text == "Vex hp 23 → 11…21"
    assert preview(demo.table, "spend Vex ammo 7").text.startswith("Vex has 6 ammo, and needs 7")
    cast = preview(demo.table, "cast Chief induce-mutation force").text
    assert cast.startswith("DC 15, 20")
    assert "17% success" in cast
    bloom = preview(demo.table, "cast Ora absolute-zero range=near").text
    assert "83% success" in bloom
    assert "Ora stress 4 → 6 · ND 1 at this range · reaches PTSD" in bloom
    assert "too large" in preview(demo.table, "roll 500d500 dc=9").text
    assert demo.random.getstate() == dice


NEED_A_GAME = ("rehearse", "attack", "check", "save", "reroll", "resist Vex Burning", "rest Vex")
SETUP = {
    "fight": "end fight",
    "wait rest": "wait 2mo",
    "now": "end fight\nfight Vex=2 Ora=1\ndelay",
    "rest": "end fight",
    "redo": "undo",
    "encounter": "template Hoop hp=2d8",
    "spawn": "template Hoop hp=2d8\nencounter Ambush Hoop=2",
    "give": "give Vex keycard",
    "reload": "weapon Vex rifle damage=1d8 uses=ammo\npool Vex ammo 1 max=6",
    "sheets load": "template Hoop\nsheets save party.csv\nsheets save bestiary.xlsx templates",
    "draw": 'table Weather 1d2 1-2="Clear"',
    "forget": 'table Weather 1d2 1-2="Clear"',
    "pack save": "macro ouch: hurt Vex 1",
    "rules reset": "rules set round=3s",
    "repair": "set Vex bab=-30\ncast Vex flight dice=20,1",
    "prepare Vex force-field": "set Vex int-mod=3",
    "rules load": "rules save house.toml",
    "cast Ora": "end fight",
    "act": "end fight\nfight Ora=1",
    "disrupt": "end fight",
    "back": "away Ora",
    "use Vex Flight": "power Vex Flight cost=1 uses=ammo",
    "loot": "give Raider-* scrip 2",
    "travel": "end fight",
    "grow": "set Eyes hive=none",
    "drop": "note Something",
    "recharge Mira Lance": "gain Mira quantum-pool 9",
}


@pytest.mark.parametrize("example", [line for c in REGISTRY.commands for line in c.examples])
def test_every_example_in_help_is_accepted(example, request, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    if example.startswith(("game", "systems", "statblock")):
        gm = request.getfixturevalue("gm")
        gm("game gamma-world" if example.startswith("statblock") else "game nanomancy")
    else:
        gm = request.getfixturevalue("armed" if example.startswith(NEED_A_GAME) else "busy")
    for start, setup in SETUP.items():
        if f"{example} ".startswith(f"{start} "):
            gm.play(setup)
    for key in "123" if example.startswith(("approve", "deny")) else ():
        lines = gm.campaign.players.lines(gm.table.named("Vex").id)
        lines.send(f"give Ora scrip {key} from=Vex", key)
    # Only the console can share, and it is known by its conversation.
    reply = gm.campaign.execute(example, Conversation(1) if example.startswith("share") else None)
    assert reply.ok and reply.text, reply.text


def test_help_covers_every_verb(gm):
    for command in REGISTRY.commands:
        assert command.summary.endswith(".")
        assert command.usage in gm(f"help {command.verb}").text
        assert command.verb in gm("help verbs").text


WORDS = [
    *REGISTRY.verbs,
    *"Vex Ora Raider-* Eyes Lance Ray Crew Start hp stress 1 0 -3 1d6 2r 1y flight crush".split(),
    *'= , " # * dice= dice=t1 target=Vex hp=1 at=2 force secret last with=area: until=end:'.split(),
    *["9" * 40, "\x1b[2J", "\ud800", "[/b]", "٣", "²", "\x00"],
]


@pytest.fixture(scope="module")
def fuzzed(demo_file, tmp_path_factory):
    with GM(shutil.copy(demo_file, tmp_path_factory.mktemp("fuzz") / "f.campaign")) as copy:
        copy.campaign.backs_up = False
        yield copy


@settings(max_examples=1500)
@given(
    verb=st.sampled_from([verb for verb in REGISTRY.verbs if not verb.endswith(" save")]),
    rest=st.lists(
        st.one_of(st.sampled_from(WORDS), st.sampled_from(WORDS[-40:]), st.text(max_size=6)),
        max_size=5,
    ),
    gap=st.sampled_from([" ", " ", " ", "", "=", ","]),
)
def test_any_line_gets_a_reply_or_a_refusal(fuzzed, verb, rest, gap):
    line = f"{verb} {gap.join(word for word in rest if word != 'save')}"
    complete(fuzzed.table, line)
    preview(fuzzed.table, line)
    before = fuzzed.journal.last.number
    reply = fuzzed.campaign.execute(line)
    assert "\x1b" not in reply.text
    assert fuzzed.journal.last.number == (reply.entry or before)
    if reply.entry:
        fuzzed("restore 67")


def test_words_that_could_be_misread_are_not(gm):
    gm.play("""
        character Vex hp=9
        effect Vex Force 2r ~ Force for 2r
        effect Vex 2r !! needs a name
        note dice=3 was the roll ~ dice=3 was the roll
        note secret The duke is a vampire !! put secret last
        character A,B !! "A,B"
        character Ora hpp=3 !! Did you mean hp?
        character Ora stres=3 !! Did you mean stress?
        pool Vex will 3
        set Vex will=2
        get Vex will -> 2
        pool Vex place 3 !! already means
        rules save test.campaign overwrite !! saved as TOML
    """)


@pytest.mark.parametrize(
    "line",
    [
        "note The traitor is Zork, secret",
        "note Zork is in room #4 secret",
        "note Zork lies secret #4",
        "note Zork lies # secret",
        'note "Zork lies secret"',
        "note Zork lies (secret)",
        "note Zork lies (GM only)",
        "note GM only: Zork lies",
        "note private: Zork lies",
        "note Zork lies. Secret!",
        "note SECRET: Zork lies",
        "note Zork lies secret=yes",
        "scene Zork returns,secret",
        "character Zork secret=yes",
        "character Zork hp=3, secret",
        "effect Vex Zork, secret",
        "roll 1d20 secret door",
    ],
)
def test_a_line_that_may_be_meant_as_secret_is(gm, line):
    gm.play(f"character Vex\n{line}")
    assert gm.journal.last.steps[0].secret


@pytest.mark.parametrize(
    "line",
    [
        "note The secret door opens",
        "note Zork is a secretary",
        "note It is no secret secret=no",
        "character Zork secret=no",
        "group Crew Vex, Secret",
    ],
)
def test_the_word_secret_can_stay_public(gm, line):
    gm.play(f"character Vex\ncharacter Secret\n{line}")
    assert not gm.journal.last.steps[0].secret


def test_a_numbered_thing_does_not_cut_a_note_short(gm):
    assert gm("note Zork is in room #4, secret").text.startswith("Zork is in room #4")
    assert gm("note #4 is empty # ask Ora").text == "#4 is empty"


def test_a_rolled_duration_is_previewed_and_completed_without_a_roll(gm):
    gm("character Vex")
    assert "1 to 4 rounds" in preview(gm.table, "effect Vex Prone 1d4 rounds").text
    assert preview(gm.table, "pool Vex focus 0 regen=1/1d4h").ok is False
    assert preview(gm.table, "wait 1d6! days").ok
    offered = complete(gm.table, "timer Fuse 2d6m re").suggestions
    assert offered[0].text == "repeat"


def test_a_bare_yes_or_no_trait_is_shown_its_form(gm):
    gm.refuses("character Sniper hp=9 hidden", "Write hidden=yes.")


def test_a_pattern_where_one_name_is_needed_is_not_called_a_slip(gm):
    gm("character Hoop hp=9 count=3")
    gm.refuses("get Hoop-* hp", "One name is needed here")


def test_a_run_of_a_mob_is_named_by_its_ends(gm):
    gm.play("""
        character Hoop hp=9 count=8
        remove Hoop-6
        set Hoop-* luck=1 ~ Hoop-1 to Hoop-5, Hoop-7, Hoop-8: luck
    """)


def test_a_number_names_a_mook_in_any_line(gm):
    gm.play("""
        character Hoop hp=9 count=5
        hurt 4 3
        effect 4,5 Stunned 1r
        get 4 hp -> 6
        get Hoop-5 effects -> ["Stunned"]
        fight 3 !! No one called 3
    """)


def test_a_number_that_two_mobs_have_is_not_guessed(gm):
    gm.play("""
        character Hoop hp=9 count=2
        character Rat hp=9 count=2
        heal 2 3 !! Which 2? Write Hoop-2 or Rat-2.
    """)


def test_a_number_does_not_reach_a_mook_in_another_place(gm):
    gm.play("""
        character Wolf hp=9 count=6
        place Cave
        go Cave Wolf-*
        hurt 5 3 !! No one called 5
    """)


NEW_SINCE_THE_SECOND_RELEASE = """
    advance away back buy clock close clue describe divide faction favor hide inventory kill loot
    option options overview power quest raise recap rehearse reload reopen reveal sell statblock
    travel
"""


@pytest.mark.parametrize("verb", NEW_SINCE_THE_SECOND_RELEASE.split())
def test_an_older_script_may_still_define_a_word_that_has_become_a_verb(gm, verb):
    gm.play(f"""
        game eclipse-phase
        macro {verb}: note Mine ~ takes the place of the built-in {verb}
        {verb} ~ Mine
        macro hurt: note Mine !! is a command already
    """)


def test_a_forms_field_for_any_setting_shows_an_example(gm):
    (bound,) = REGISTRY.bindings("character", gm.table)
    others = next(each for each in fields_of(gm.table, bound) if each.key == "others")
    assert "hp=" in others.about
