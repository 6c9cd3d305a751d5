"""Each campaign has its own game and rule systems."""

import pytest

from tests.support import GM, REGISTRY, tracker
from tracker.engine.declarations.sheet_entries import PoolType, Trait
from tracker.engine.state.values import TEXT
from tracker.installed import CATALOG
from tracker.language.declarations.systems import System
from tracker.language.registry import Registry
from tracker.structs import replace


def test_a_game_brings_its_own_systems_and_no_others(gm):
    gm.play("""
        game nanomancy
        systems -> {"game": "nanomancy", "systems": ["nanomancy"]}
        deploy spy Eyes !! It comes with: systems add swarms
        rules set swarms.fixed-damage=yes !! No rule
        boost !! It comes with: game gamma-world
    """)
    assert "deploy" not in gm("help").text


def test_other_games_words_are_the_gms_own(plain):
    plain.play("""
        character Knight hp=20 armor=16 field=law force-field=2
        get Knight armor -> 16
        pool Knight stress 0
    """)
    assert "PTSD" not in plain("gain Knight stress 9").text


def test_the_choice_is_an_entry_that_survives_reopening_and_undoes(gm):
    gm.play("game plain\nsystems add swarms\ndeploy spy Eyes")
    gm.reopen(without_caches=True)
    gm.play("""
        get Eyes dur -> 25
        undo 2
        deploy spy Eyes !! not in this campaign's rules
        undo
        deploy spy Eyes
    """)


def test_a_system_with_things_on_the_table_cannot_be_dropped(gm):
    gm.play("""
        deploy spy Eyes
        character Vex nanounits=3/4
        systems drop swarms !! Eyes is a swarm
        game eclipse-phase !! Vex has its nanounits
        systems drop nanomancy devices
        remove Eyes
        systems drop swarms
        game gamma-world
    """)


def test_a_system_is_not_added_over_a_word_that_the_gm_uses(plain):
    plain.play("""
        character Knight hp=20 armor=16
        systems add swarms !! Knight's own armor would mean something else
        unset Knight armor
        systems add swarms
        pool Knight stress 2
        systems add nanomancy !! Knight's own stress
    """)


def test_two_meanings_of_a_pool_are_refused_by_name(gm):
    gm.play("""
        game eclipse-phase
        systems add nanomancy !! stress means one thing in nanomancy and another in eclipse-phase
    """)


@pytest.mark.parametrize(
    ("declared", "clash"),
    [
        ({"traits": [Trait("player", "who plays it", TEXT)]}, "player means one thing"),
        ({"pools": [PoolType("hp")]}, "hp means one thing"),
        ({"pools": [PoolType("player")]}, "player means one thing"),
        ({"commands": [replace(REGISTRY.verbs["heal"][0])]}, "the verb heal"),
    ],
)
def test_each_kind_of_clash_is_found(declared, clash):
    registry = Registry([*CATALOG.first, System(name="other", title="Other", **declared)])
    assert [found for found in registry.clashes() if clash in found]


@pytest.mark.parametrize("game", CATALOG.games)
def test_every_game_can_be_chosen_and_has_no_clash(game, tmp_path):
    with GM.new(tmp_path / "new.campaign", game) as gm:
        assert gm("systems").value["game"] == game


def test_without_a_game_the_core_rules_say_to_choose_one(gm):
    gm.play("""
        character Vex hp=5
        check Vex will dc=5 !! Choose one with game NAME: aberrant, eclipse-phase
        attack Vex by=Vex !! Choose one
    """)


def test_an_alias_keeps_its_meaning_when_a_game_takes_its_name(gm):
    gm.play("""
        alias boost roll 2+2
        game gamma-world
        boost -> 4
    """)


def test_the_shell_makes_a_campaign_of_a_game_or_nothing(home):
    assert tracker("new", "Wrong", "--game", "gama-world").stderr.count("Did you mean gamma-world")
    assert not (home / "Wrong.campaign").exists()
    assert tracker("new", "Right", "--game", "plain").returncode == 0
    assert "plain" in tracker("do", "Right", "systems").stdout


@pytest.mark.parametrize("game", ["gamma-world", "plain"])
def test_short_names_become_the_stats_of_the_game_that_is_chosen(gm, game):
    gm.play(f"""
        character Vex hp=9 ac=15 init=2 fort=3
        character Rat ac=1 defense=2
        game {game} !! unset Rat ac
        unset Rat ac
        game {game} ~ Vex's ac is now defense
        weapon Rat teeth attack=0 damage=1
        attack Vex by=Rat dice=14 -> "miss"
        effect Vex Blessed saves=+1
        get Vex fort -> 4
        fight Vex dice=10 ~ Order: Vex 12
    """)
