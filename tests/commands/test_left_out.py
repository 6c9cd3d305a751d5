import pytest


@pytest.mark.parametrize("verb", ["kill", "away", "park", "hide"])
def test_one_whom_a_line_does_not_change_is_named(plain, verb):
    plain.play(f"""
        character Ash hp=5
        character Bo hp=5
        {verb} Ash
        {verb} Ash,Bo ~ already: Ash
    """)


def test_a_party_reloads_though_one_of_it_has_no_gun(plain):
    plain.play("""
        character Ash player=yes ammo=1/6
        character Bo player=yes
        weapon Ash gun damage=1d6 uses=ammo
        reload Party ~ has nothing to reload: Bo
        get Ash ammo -> 6
    """)
