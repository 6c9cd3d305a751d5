def test_a_full_attack_stops_where_the_rounds_run_out_and_says_so(plain):
    plain.play("""
        character Ash hp=20 ammo=2/2
        character Bo hp=50 defense=10
        weapon Ash bow attack=+11/+6/+1 damage=1d6 uses=ammo
        attack Bo by=Ash full dice=10,3,10,4 ~ Ash has ammo for only 2 of 3 attacks
        get Bo hp -> 43
        attack Bo by=Ash full !! Ash has 0 ammo, and needs 1
    """)


def test_one_of_a_mob_with_no_rounds_does_not_hold_up_the_others(plain):
    plain.play("""
        character Rat hp=5 ammo=1/1 count=2
        character Bo hp=50 defense=10
        weapon Rat-* sling attack=+1 damage=1d6 uses=ammo
        spend Rat-1 ammo 1
        attack Bo by=Rat-* dice=15,4 ~ Rat-1 has too little ammo to attack
        get Bo hp -> 46
    """)


def test_none_takes_away_the_pool_that_a_weapon_uses(plain):
    plain.play("""
        character Ash ammo=0/2
        character Bo hp=50 defense=10
        weapon Ash bow attack=+1 damage=1d6 uses=ammo skill=aim kind=fire
        weapon Ash bow uses=none skill=none kind=none
        attack Bo by=Ash dice=15,4 ~ 4 damage to Bo
    """)
    assert "none" not in plain("show Ash").text
