def test_a_game_with_no_ability_scores_takes_an_afflictions_damage_off_hp(plain):
    plain.play("""
        character Ash hp=20 grit=2
        afflict Ash Fever dc=12 ability=con damage=1 !! ability
        afflict Ash Fever dc=12 saves=2 damage=1d4 check=grit
        wait 1d dice=9,3
        get Ash hp -> 17
        wait 2d through dice=10,10 ~ Ash is cured of Fever
    """)


def test_a_game_with_no_dcs_takes_a_modifier_for_the_saves(gm):
    gm.play("""
        game eclipse-phase
        rules set eclipse-phase.healing=no
        character Bo hp=30 som=20
        afflict Bo Toxin dc=15 !! bonus=
        afflict Bo Toxin bonus=-30 damage=5
        wait 1d dice=31
        get Bo hp -> 25
        wait 1d dice=30 ~ cured
    """)


def test_resist_rolls_an_afflictions_own_save_and_it_counts_like_the_clocks(plain):
    plain.play("""
        character Ash hp=20 grit=2
        afflict Ash Fever dc=12 saves=2 damage=1d4 check=grit bonus=1
        resist Ash Fever dice=9 ~ 1 of 2
        resist Ash Fever dice=8,3 -> "failure"
        get Ash hp -> 17
        wait 1d dice=9 ~ 1 of 2
        resist Ash Fever bonus=2 dice=7 ~ Ash is cured of Fever
    """)


def test_afflicting_again_says_that_it_replaces_the_first(plain):
    plain.play("""
        character Ash hp=20
        afflict Ash Fever dc=12 saves=2
        afflict Ash Fever dc=10 ~ This replaces Ash's Fever
    """)
