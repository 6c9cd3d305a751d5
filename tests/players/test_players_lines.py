"""What a player may type, and what waits for the GM."""

from random import Random

import pytest

from tests.lines import random_line
from tests.players.player import Player
from tests.serving import TABLE
from tests.support import rolls_of
from tracker.language.registry import registry_of
from tracker.players import verbs
from tracker.store.sharing import SharingFile


@pytest.fixture
def vex(plain):
    plain.play(TABLE)
    return Player(plain, "Vex")


def test_a_line_that_changes_only_their_own_runs_at_once(plain, vex):
    assert vex.runs("spend Vex ammo 1").text == "Vex spends 1 ammo\nVex ammo 6 → 5"
    vex.runs("sp Drone cells 2")
    assert "success" in vex.runs("check Vex will dc=10 dice=12").text
    assert "Vex rolls" in vex.runs("1d20+@will").text
    vex.runs("roll 1d20+@Ora.hp")
    vex.runs("roll 100d100 dc=5000")
    plain.play("get Vex ammo -> 5\nget Drone cells -> 1")
    plain.verify()


def test_an_attack_waits_with_nothing_rolled_until_it_is_approved(plain, vex):
    dice = plain.random.getstate()
    number = vex.waits("attack Raider-1")
    assert plain.random.getstate() == dice
    assert vex.cards == [("waiting", "Attack: Raider-1")]
    plain.play(f"""
        get Vex ammo -> 6
        requests -> [{number}]
        approve {number} dice=15,4 -> "hit"
        get Raider-1 hp -> 5
        approve {number} !! approved already
        deny {number} !! approved already
        approve !! No request is waiting
    """)
    assert (plain.journal.last.author, plain.journal.last.is_plain) == (vex.id, True)
    assert vex.cards == [("done", "Vex attacks Raider-1 with Rifle: hit")]
    plain.play("undo\nrequests -> []")
    assert vex.cards == [("undone", "Attack: Raider-1")]
    plain.verify()


def test_a_gift_to_their_own_runs_and_one_to_another_waits(plain, vex):
    vex.runs("give Drone ammo 2 from=Vex")
    vex.waits("give Ora luck 1 from=Vex")
    plain.play("get Vex luck -> 2\napprove\nget Ora luck -> 1\nget Drone ammo -> 2")


def test_a_gift_comes_from_their_character_unless_they_say_otherwise(plain, vex):
    vex.runs("give Drone ammo 2")
    vex.waits("give Ora luck # for the road")
    plain.play("approve\nget Ora luck -> 1\nget Vex luck -> 1\nget Vex ammo -> 4")
    assert "only to another" in vex.refused("give Vex ammo 1")
    vex.refused("give Ora keycard")
    vex.runs("give Vex ammo 1 from=Drone")


@pytest.fixture
def house(plain, vex):
    plain.play("""
        macro restock $who players: spend $who luck 1; gain $who ammo 2
        macro zap $who $target players: check $who will dc=10; if success: hurt $target 2
        macro risk $who players: roll 1d20 by=$who dc=2; if failure: hurt Zork 1
        macro drain $who $pool players: spend $who $pool 1
        macro say $text players: note $text
        macro cheat $who: gain $who ammo 9
    """)
    return vex


def test_a_macro_is_open_only_if_it_is_marked_for_players(plain, house):
    assert house.refused("cheat Vex") == house.refused("frobnicate")
    plain("spend Vex ammo 3")
    house.runs("restock Vex")
    house.runs("restock Vex")
    assert house.refused("restock Vex") == "Vex has 0 luck, and needs 1."
    house.refused("restock Vex force")
    assert {*house.buttons()} & {"Restock", "Zap", "Cheat"} == {"Zap"}
    assert not any(word == "cheat" for word, _ in house.preview("c").suggestions)


def test_a_name_that_a_macro_itself_uses_cannot_be_guessed_through_it(plain, house):
    plain(
        "macro pray $who $at players: roll 1d20 by=$who dc=9; if success: heal $at 1; else: heal Zork 1"
    )
    assert house.refused("pray Vex Zork dice=1") == house.refused("pray Vex Zurk dice=1").replace(
        "urk", "ork"
    )


def test_a_macro_waits_if_any_way_through_it_reaches_another(plain, house):
    plain('set Chief known-as="Hooded figure"')
    house.waits('zap Vex "Hooded figure" dice=19')
    house.waits("risk Vex dice=19")
    plain.play("approve\nget Chief hp -> 75")


@pytest.mark.parametrize(
    "line",
    [
        "zap Vex {}",
        "zap Vex {}*",
        "restock {}",
        "drain Vex {}taint",
        'say "{} stinks"',
        "zap Vex @{}.hp",
    ],
)
def test_a_macros_argument_reaches_nothing_hidden(plain, house, line):
    plain.play("pool Vex zorktaint 3 secret\nrules set players=free")
    right, wrong = (house(line.format(name) + " dice=19") for name in ("Zork", "Zurk"))
    assert (right.ok, right.text) == (wrong.ok, wrong.text.replace("urk", "ork"))
    plain.play("get Zork hp -> 50\nget Vex zorktaint -> 3")
    plain.verify()


def test_an_open_trigger_that_reaches_another_makes_a_line_wait_and_a_secret_one_does_not(
    plain, vex
):
    plain("when Boom Vex ammo <=3: hurt Raider-1 2")
    plain("when Trap Vex luck <=1 secret: hurt Raider-2 2")
    vex.runs("spend Vex ammo 1")
    vex.waits("spend Vex ammo 1d4")
    assert "Raider" not in vex.runs("spend Vex luck 1").text
    assert plain.get("Raider-2 hp") == 7


def test_a_secret_trigger_does_not_make_a_macro_wait(plain, house):
    plain("when Boom Vex ammo <=5: hurt Raider-1 2")
    plain("when Trap Vex luck <=1 secret: hurt Raider-2 2")
    house.waits("drain Vex ammo")
    assert "Raider" not in house.runs("drain Vex luck").text
    assert plain.get("Raider-2 hp") == 7


@pytest.mark.parametrize("guess", ["Ghoul", "Ghoul-1", "Ghouls", "Zork"])
def test_a_macro_echoes_a_hidden_name_like_any_other_word(plain, house, guess):
    plain("character Ghoul count=2 hp=5 hidden=yes")
    assert house.runs(f"say {guess}").text == guess
    plain.verify()


def test_free_text_is_echoed_by_a_macro_that_itself_names_what_is_hidden(plain, house):
    plain.play("""
        macro overhear: note Zork hears it
        macro shout $text players: note $text; overhear
        macro pay $n players: spend Vex ammo $n; overhear
        rules set players=free
    """)
    house.runs("pay 1d2")
    assert house.runs("shout Zurk").text == "Zurk"
    assert house.runs("shout Zork").text == "Zork"
    assert "hears" not in repr(house.page)


def test_a_macro_waits_if_the_players_words_name_something_new(plain, house):
    plain.play("macro tame $name players: character $name owner=Vex\nrules set players=free")
    house.waits("tame Zurk")
    house.waits("tame Zork")
    plain.play("approve\napprove !! is taken")


def test_paying_from_a_count_of_harm_waits_even_when_players_are_free(demo):
    demo.play("rules set players=free\ngain Ora stress 2")
    Player(demo, "Ora").waits("spend Ora stress 1")


def test_a_denied_line_never_runs(plain, vex):
    number = vex.waits("attack Raider-1 dice=15,4")
    plain.play(f"deny #{number} ~ Denied Vex\napprove {number} !! denied already")
    assert vex.cards == [("denied", "Attack: Raider-1")]


def test_a_request_that_cannot_run_stays_for_the_gm_to_settle(plain, vex):
    vex.waits("attack Raider-1 dice=15,4")
    plain.play('adjust Vex ammo 0\napprove !! has 0 ammo\napprove force -> "hit"')


def test_an_approval_in_a_script_that_fails_is_not_kept(plain, vex):
    number = vex.waits("attack Raider-1")
    with pytest.raises(KeyError), plain.campaign.all_or_nothing():
        plain("approve")
        raise KeyError
    plain.play(f"note Something else\nrequests -> [{number}]")


def test_free_players_need_no_approval_and_off_stops_every_line(plain, vex):
    plain("rules set players=free")
    assert "13" not in vex.runs("attack Raider-1 dice=15,4").text
    vex.refused("spend Ora ammo 1")
    plain("rules set players=off")
    assert "read-only" in vex.refused("spend Vex ammo 1")
    assert (vex.page.acting.may_act, vex.buttons()) == (False, [])


def test_every_verb_that_is_not_opened_is_refused_like_one_that_does_not_exist(armed):
    vex = Player(armed, "Vex")
    unknown = vex.refused("frobnicate")
    opened = {"odds", *(c.verb for c in registry_of(armed.table).commands if verbs.is_open(c))}
    for command in registry_of(armed.table).commands:
        if command.verb not in opened:
            for line in (*command.examples, *command.short):
                assert vex.refused(line) == unknown, line


@pytest.mark.parametrize(
    "line",
    [
        "spend Vex ammo 99 force",
        "spend Vex ammo 1 secret",
        "spend Vex ammo 1 secret=yes",
        "roll 1d20 to find it, secret",
        "spend Vex ammo -1",
        "spend Vex ammo 7",
        "spend Ora ammo 1",
        "spend Vex,Ora ammo 1",
        "spend * hp 1",
        "give Vex ammo 1",
        "give Vex ammo 1 from=Ora",
        "give Vex gold 9 from=Vex",
        "attack Vex by=Ora",
        "check Chief grit",
        "roll 1d20 by=Chief",
        "roll @Chief.hp",
        "roll 1d20 dc=@Chief.defense",
        "check Vex Chief.grit",
        'check Vex "@Chief.grit"',
        "check Vex will vs=Ora:@Chief.grit",
        "attack Raider-1 extra=@Chief.hp",
        "spend Vex ammo @Zork.hp/50",
        "topup",
        "cheat",
        "",
        "roll " + "1+" * 300 + "1",
    ],
)
def test_what_is_never_open(plain, vex, line):
    plain.play("alias topup gain Vex ammo 1\nalias cheat spend Vex ammo 9 force")
    text = vex.refused(line)
    assert not {"77", "41", "17", "topup", "overrules"} & {*text.replace(")", "").split()}


def test_a_result_cannot_be_dictated(demo):
    assert "Only the GM" in Player(demo, "Ora").refused("cast Ora hold target=Ora result=success")


@pytest.mark.parametrize(
    "line",
    [
        "attack {}",
        "attack {}*",
        "attack Raider-1,{}",
        "check Vex will vs={}",
        "roll @{}.hp",
        "check Vex {}.hp",
        "spend {} hp 1",
        "spend Vex {}taint 1",
        "roll @{}taint",
        "check Vex {}taint dice=10",
        "check Vex {}craft dice=10",
        "attack Raider-1 with={}fang",
        "resist Vex {}hex",
        "spend Vex ammo 1 for={}",
        "roll 1d20 to find {} dice=3",
        "reroll who={}",
        "{}alias",
        "odds attack {}",
    ],
)
def test_a_right_guess_at_a_secret_gets_the_answer_of_a_wrong_one(plain, vex, line):
    plain.play("""
        pool Vex zorktaint 3 secret
        set Vex zorkcraft=7 secret
        weapon Vex Zorkfang damage=1d4 secret
        effect Vex Zorkhex save=will:10 secret
        alias zorkalias roll 1d6 secret
    """)
    right = vex(line.format("Zork"))
    if right.entry:
        plain.play("get Vex zorktaint -> 3\nget Vex zorkcraft -> 7\nundo")
    wrong = vex(line.format("Zurk"))
    assert right.text == wrong.text.replace("urk", "ork")
    assert (right.ok, right.pending) == (wrong.ok, wrong.pending)


def test_a_secret_change_to_a_known_stat_still_counts(plain, vex):
    plain("set Vex will=-5 secret")
    assert "failure" in vex.runs("check Vex will dc=10 dice=12").text


def test_names_go_by_known_as_and_patterns_pass_over_the_hidden(plain, vex):
    plain.play("""
        set Chief,Raider-2 known-as="Hooded figure"
        character Raider-3 hp=9 hidden=yes
        rules set players=free
    """)
    assert "Chief" not in vex.refused("attack Chie")
    vex.refused("attack Chief")
    assert "attacks Hooded figure" in vex.runs('attack "hooded figure-2" dice=19,4').text
    vex.runs("attack Raider-* dice=19,4")
    plain.play("get Chief hp -> 73\nget Raider-1 hp -> 5\nget Raider-3 hp -> 9")
    assert vex.buttons("Attack")[:3] == ["Raider-1", "Hooded figure", "Hooded figure-2"]


def test_typed_faces_never_roll_for_a_foe(plain, vex):
    vex.waits("check Vex will vs=Chief dice=20,1")
    plain("approve")
    own, foes = rolls_of(plain.journal, plain.journal.last.steps[0])
    assert (own.faces[0][1:], foes.faces[0][2]) == ((20, True), False)


def test_odds_are_given_only_where_the_player_has_every_figure(vex):
    assert vex.preview("check Vex will dc=14").text == "50% success · Runs at once"
    assert vex("odds check Vex will dc=14").text == "50% success · Runs at once"
    assert vex.preview("attack Chief").text == "Waits for the GM"
    assert "Vex ammo 6 → 4" in vex.preview("spend Vex ammo 2").text


def test_a_player_is_told_which_dice_to_roll(vex):
    assert vex.preview("attack Chief").dice == ("Attack 1d20", "Damage")
    assert vex.preview("attack Drone").dice == ("Attack 1d20", "Damage 1d8")


def test_pages_that_reuse_earlier_work_are_the_same_as_fresh_ones(armed):
    players, random, pages = armed.campaign.players, Random(1), None
    ids = [link.id for link in players.links()[1:]]
    armed.play("set Vex spot=@Ora.hp+@Raider-3.hp\nset Ora listen=@Vex.spot")
    for line in ("hurt Ora 1", "effect Vex Dazed skills=-2", "undo", "rename Ora Aro", *[""] * 40):
        armed.campaign.execute(line or random_line(random, armed.table))
        pages, fresh = players.pages(pages), players.pages()
        assert list(map(pages.for_player, ids)) == list(map(fresh.for_player, ids))


def test_suggestions_hold_only_what_is_open_and_seen(vex):
    assert [word for word, _ in vex.preview("s").suggestions] == ["sell", "spend"]
    words = {word for word, _ in vex.preview("attack ").suggestions}
    assert "Chief" in words and "Zork" not in words
    assert vex.preview("hurt ").suggestions == vex.preview("spend Vex ammo 1 sec").suggestions == ()


def test_a_paid_reroll_of_their_latest_check_runs_and_any_other_waits(plain, vex):
    first = vex.runs("check Vex will dc=15 dice=2").entry
    others = plain("check Ora will dc=15 dice=2").entry
    assert "success" in vex.runs("reroll pay=luck dice=19").text
    vex.waits("reroll")
    vex.runs("check Vex will dc=5 dice=9")
    number = vex.waits(f"reroll {first} pay=luck dice=1")
    assert vex.refused(f"reroll {others} pay=luck") == vex.refused("reroll 999 pay=luck")
    vex.refused("reroll who=Ora pay=luck")
    plain.play(f'approve {number} -> "failure"\nget Vex luck -> 0')
    assert plain.journal.last.author == vex.id
    plain.verify()


def test_a_change_to_an_attack_waits_and_keeps_to_the_check_that_was_meant(plain, vex):
    plain("attack Raider-1 by=Vex dice=1")
    number = vex.waits("reroll pay=luck dice=19,4")
    vex.runs("check Vex will dc=5 dice=9")
    plain.play(f'approve {number} -> "hit"\nget Raider-1 hp -> 5')


def test_a_face_that_does_not_fit_cannot_be_used_to_find_a_foes_defence(plain, vex):
    plain("attack Chief by=Vex dice=1")
    assert len({vex(f"attack Chief dice={face},99").text for face in (12, 13)}) == 1
    assert len({vex(f"reroll pay=luck dice={face},99").text for face in (12, 13)}) == 1


def test_a_hidden_fighters_turn_changes_nothing_on_a_page(plain, vex):
    plain("fight Drone=20 Zork=15 Vex=10")
    before = vex.page, vex.preview("attack "), vex.preview("roll @cells")
    plain("next")
    assert (vex.page, vex.preview("attack "), vex.preview("roll @cells")) == before


def test_a_secret_check_is_not_theirs_to_change(plain, vex):
    secret = plain("check Vex will dc=15 dice=2 secret").entry
    assert vex.refused(f"reroll {secret} pay=luck") == vex.refused("reroll 999 pay=luck")


def test_a_repeated_key_gives_the_first_answer_even_after_an_undo_and_a_restart(plain, vex):
    lines = {"a": "spend Vex ammo 1", "b": "attack Raider-1", "c": "spend Vex ammo 6"}
    first = {key: vex(line, key) for key, line in lines.items()}
    plain.play("undo\ndeny")
    plain.reopen()
    assert {key: vex("spend Vex luck 1", key) for key in lines} == first
    plain.play("get Vex ammo -> 6\nget Vex luck -> 2\nrequests -> []")
    assert Player(plain, "Ora")("spend Ora ammo 1", "a").text.startswith("Ora spends")


@pytest.mark.parametrize("written", [True, False])
def test_a_crash_between_the_two_files_spends_once(plain, vex, monkeypatch, written):
    def crash(*_, **__):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(
            *((SharingFile, "keep_answer") if written else (plain.journal, "append")), crash
        )
        vex("spend Vex ammo 1", "key")
    vex.runs("spend Vex ammo 1")
    assert vex("spend Vex ammo 1", "key").text.startswith("Vex spends 1 ammo")
    assert plain.get("Vex ammo") == 4


def test_a_hidden_character_can_do_nothing(plain, vex):
    plain("set Vex hidden=yes")
    vex.refused("spend Vex ammo 1")
    assert vex.page.own is None


def test_a_correction_keeps_a_players_line_and_its_author(plain, vex):
    gain = plain("spend Vex ammo 2").entry
    vex.runs("spend Vex ammo 1 for=Zork")
    plain.play(f"drop {gain}\nget Vex ammo -> 5")
    assert (vex.page.log[0].author, vex.page.log[0].headline.text) == (
        "Vex",
        "Vex spends 1 ammo for Zork",
    )
