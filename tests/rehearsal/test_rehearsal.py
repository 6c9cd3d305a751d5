"""Rehearsals of fights that are small enough to solve exactly."""

import multiprocessing
from collections import Counter

import pytest

from tests.support import GM
from tracker import campaign_files
from tracker.campaign import Conversation, preview
from tracker.engine.replies.reply import LineKind
from tracker.rehearsal import report, scratch_table, workers
from tracker.rehearsal.tally import Tally

SURE = "attack=+99 damage=1"
EVEN = "attack=+0 damage=1"
"""Against a defense of 11, it hits half the time."""


@pytest.fixture
def duel(plain):
    plain.play(f"""
        character Vex hp=1 defense=11 player=yes initiative=+50
        character Rat hp=1 defense=11
        weapon Vex,Rat claw {EVEN}
    """)
    return plain


def rehearsed(gm, words="Rat", runs=1):
    return gm(f"rehearse {words} runs={runs} seed=1")


def tally_of(gm, line, cores=1):
    tally = Tally(gm.campaign.execute(line, Conversation(seed=0)).value)
    list(tally.play(cores))
    return tally


def lines_of(gm, words="Rat"):
    return [e.line for e in tally_of(gm, f"rehearse {words} runs=1 seed=1").replay(worst=True)]


def near(chance, runs):
    """Within three standard errors."""
    return pytest.approx(chance, abs=3 * (chance * (1 - chance) / runs) ** 0.5)


def test_whoever_acts_first_of_two_who_hit_half_the_time_wins_two_in_three(duel):
    value = rehearsed(duel, runs=600).value
    assert value == {
        "runs": 600,
        "win": near(2 / 3, 600),
        "rounds": 1,
        "down": {"Vex": pytest.approx(1 - value["win"])},
        "dead": {"Vex": 0},
    }


def test_a_tie_in_initiative_favours_neither_side(duel):
    duel.play(f"set Vex,Rat initiative=1d1\nweapon Vex,Rat claw {SURE}")
    assert rehearsed(duel, runs=200).value["win"] == near(1 / 2, 200)


def test_it_plays_on_from_the_present_turn_and_counts_rounds_from_there(duel):
    duel.play("fight Vex=20 Rat=10\nnext\nnext\nnext")
    assert rehearsed(duel, "", runs=400).value["win"] == near(1 / 3, 400)
    duel(f"weapon Rat claw {SURE}")
    assert rehearsed(duel, "").value["rounds"] == 1


def test_each_run_rolls_its_own_number_of_foes_and_their_hit_points(duel):
    duel.play(f"""
        weapon Vex claw {SURE}
        template Bat hp=1d2
        weapon Bat bite {SURE}
        encounter Roost Bat=1d2
    """)
    assert rehearsed(duel, "Roost", runs=300).value["win"] == near(1 / 4, 300)


def test_it_writes_nothing(duel):
    duel("template Bat hp=1")
    states, digest = dict(duel.table.states), duel.journal.digest
    reply = rehearsed(duel, "Rat Bat=2", runs=5)
    assert "Vex against Rat, 2 × Bat" in reply.text
    assert (reply.entry, duel.table.states, duel.journal.digest) == (None, states, digest)


def test_twenty_rounds_is_a_draw_and_not_a_win(duel):
    duel.play(f"set Rat hp=21/21\nunset Rat claw\nweapon Vex claw {SURE}")
    reply = rehearsed(duel)
    assert (reply.value["win"], reply.value["rounds"]) == (0, 20)
    assert "draw 100%" in reply.text
    assert "No weapon or tactic: Rat" in reply.text
    duel("hurt Rat 1")
    assert rehearsed(duel).value["win"] == 1


def test_the_best_attack_allows_for_the_odds_and_the_damage(duel):
    duel.play("""
        weapon Vex maul attack=-8 damage=2d6
        weapon Vex "short sword" attack=+5 damage=1d8
        weapon Vex knife attack=+5 damage=1d6
    """)
    assert lines_of(duel)[1] == 'attack Rat by=Vex with="short sword"'


def test_a_full_attack_is_made_by_one_who_has_several(duel):
    duel.play("set Rat hp=6/6\nunset Rat claw\nweapon Vex claw attack=+99/+94 damage=1")
    assert rehearsed(duel).value["rounds"] == 3
    duel.play(f"weapon Vex bite {SURE}\nset Vex full-attack=claw,bite")
    assert rehearsed(duel).value["rounds"] == 2


def test_a_name_in_a_tactic_follows_a_rename(duel):
    duel.play("""
        set Vex tactic="hurt Rat 1"
        rename Rat "King Rat"
    """)
    assert duel.get("Vex tactic") == 'hurt "King Rat" 1'


def test_an_empty_gun_is_reloaded_and_all_its_shots_are_a_cost(duel):
    duel.play("""
        set Rat hp=30/30
        unset Rat claw
        pool Vex ammo 2 max=2
        weapon Vex gun attack=+99 damage=10 uses=ammo
    """)
    reply = rehearsed(duel)
    assert reply.value["rounds"] == 4
    assert "ammo 3.0" in reply.text


def test_a_tactic_heals_the_most_hurt_of_the_side(duel):
    duel.play("""
        character Ora hp=2/9 player=yes
        unset Rat claw
        set Vex tactic="if @$ally.hp < 5: heal $ally 2; else: hurt $target 1"
    """)
    assert rehearsed(duel).value["rounds"] == 3


def test_a_templates_tactic_is_run_by_each_of_a_mob_alone(duel):
    duel.play(f"""
        set Vex hp=7/7
        unset Vex claw
        template Bat hp=1 tactic="attack $target"
        weapon Bat bite {SURE}
    """)
    assert rehearsed(duel, "Bat 3").value["rounds"] == 3


def test_a_refused_tactic_leaves_nothing_behind_and_is_reported(duel):
    duel.play(f"""
        weapon Vex claw {SURE}
        set Vex tactic="hurt $who 1; spend $who mana 1"
    """)
    reply = rehearsed(duel)
    assert (reply.value["win"], reply.value["down"]) == (1, {"Vex": 0})
    assert "Vex's tactic was refused in 100% of runs" in reply.text


def test_a_tactic_that_can_never_run_is_kept_with_a_warning(duel):
    duel.play('set Vex tactic="undo" ~ tactic changes nothing: a rehearsal cannot run it')
    assert "tactic was refused" in rehearsed(duel).text


def test_a_tactic_may_pass_the_turn_on_itself(duel):
    duel.play(f'set Vex tactic="delay"\nweapon Rat claw {SURE}')
    assert lines_of(duel)[1:] == ["delay", "attack Vex by=Rat with=claw"]


def test_one_who_drops_and_is_healed_has_dropped(duel):
    duel.play(f"""
        character Ora hp=9 player=yes initiative=-50 tactic="heal Vex 1; hurt $target 1"
        set Vex tactic="hurt $who 1"
        weapon Rat claw {SURE}
        set Rat tactic="note waits"
    """)
    value = rehearsed(duel).value
    assert (value["win"], value["down"]) == (1, {"Vex": 1, "Ora": 0})


def test_a_save_that_falls_due_is_rolled(duel):
    duel('effect Vex Doom save=will:11 on-failure="kill $who"')
    duel(f"weapon Vex claw {SURE}")
    value = rehearsed(duel, runs=200).value
    assert value["dead"]["Vex"] == near(1 / 2, 200) == 1 - value["win"]


def test_a_short_stun_does_not_end_a_run_but_a_long_sleep_does(duel):
    duel.play(f"""
        set Rat hp=2/2
        weapon Vex claw {SURE}
        effect Rat Stunned 3r no-actions
    """)
    assert rehearsed(duel).value["rounds"] == 2
    duel.play("effect Rat Asleep 1h no-actions\nrehearse Rat !! Rat cannot act")


def test_triggers_run_and_those_that_they_bring_are_foes(duel):
    duel.play(f"""
        weapon Vex claw {SURE}
        template Bat hp=1
        encounter Roost Bat=1
        when Revenge Rat hp <=0: join Roost=1
    """)
    assert lines_of(duel)[-1] == "attack Bat-1 by=Vex with=claw"


def test_a_side_brings_what_it_owns(duel):
    duel.play("character Dog hp=3 owner=Vex\ncharacter Mule hp=3 owner=Vex offstage")
    text = rehearsed(duel).text
    assert "Vex, Dog against Rat" in text
    assert "Given no turn: Mule" in text


def test_a_line_that_has_no_fight_in_it_is_refused(duel):
    duel.play("""
        template Bat hp=1
        rehearse !! No fight is on
        rehearse Vex !! both sides
        rehearse Rat Rat !! named twice
        rehearse Bat=200 !! at most 200 fighters
        rehearse Rat runs=0 !! at least 1
        rehearse Batt !! Did you mean Bat?
        rehearse Rat=2 !! a template is needed
        fight Vex
        rehearse !! on one side
        rehearse with=Rat !! Nobody of Rat is in the fight
    """)


def test_the_preview_lists_both_sides_and_plays_nothing(duel):
    assert preview(duel.table, "rehearse Rat").text == "Vex against Rat: 1,000 runs"


def test_a_fault_in_a_run_is_not_taken_for_a_refusal(duel, monkeypatch):
    duel('set Vex tactic="attack $target"')
    monkeypatch.setattr(scratch_table, "run_macro", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError, match="In run 1 of a rehearsal with seed=1"):
        rehearsed(duel)


def test_the_worst_run_is_replayed_as_it_went(duel):
    tally = tally_of(duel, "rehearse Rat runs=40 seed=1")
    endings = (tally.replay(worst=worst)[-1].table.named("Vex").down for worst in (False, True))
    assert list(endings) == [False, True]


def test_a_seed_gives_the_same_answer_on_any_number_of_cores(duel, monkeypatch):
    monkeypatch.setattr(workers, "FIRST_SECONDS", 0)
    monkeypatch.setattr(workers, "LEAST_SECONDS_TO_SHARE", 0)
    duel.play(f"template Bat hp=1d4\nweapon Bat bite {EVEN}\nset Vex hp=6/6")
    line = "rehearse Bat=1d2 runs=60 seed=7"
    shared = Tally(duel.campaign.execute(line, Conversation(seed=0)).value)
    children = max(len(multiprocessing.active_children()) for _ in shared.play(cores=2))
    assert children > 0 == len(multiprocessing.active_children())
    assert report.answer(shared) == report.answer(tally_of(duel, line))


@pytest.mark.parametrize(("wins", "runs", "margin"), [(500, 1000, 0.0309), (10, 10, 0.2775)])
def test_the_margin_is_wilsons(wins, runs, margin):
    assert report.margin(wins, runs) == pytest.approx(margin, abs=1e-4)


def test_a_histogram_keeps_a_gap_where_no_run_fell():
    row = report._histogram("hp", Counter({2: 8, 3: 4, 5: 1}))
    assert row == ["hp", "2", "▆▃ ▁", "5", "median 2"]


@pytest.mark.parametrize("game", ["gamma-world", "eclipse-phase", "aberrant", "nanomancy"])
def test_each_games_example_can_be_rehearsed(tmp_path, game):
    campaign_files.play_example(game, path := tmp_path / "example.campaign")
    with GM(path) as gm:
        tally = tally_of(gm, "rehearse runs=3 seed=1")
    assert tally.endings.keys() <= {"win", "loss"}
    assert tally.spreads["hp"]
    assert not tally.left_out
    rows = [line.text for line in report.answer(tally) if line.kind is LineKind.ADVICE]
    assert max(map(len, rows[2:])) <= 74


def test_playing_on_says_whose_turn_it_starts_with(duel):
    duel.play("""
        fight Rat=20 Vex=10
        rehearse runs=2 ~ Vex against Rat, from the start of Rat's turn
    """)
