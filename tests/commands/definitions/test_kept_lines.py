import pytest


def test_a_power_and_an_alias_follow_a_rename(plain):
    plain.play("""
        character Ash hp=20
        character Bo hp=20
        power Ash Drain cost=0 turn-start="hurt Bo 1"
        alias sting hurt Bo
        rename Bo Cy
        use Ash Drain
        wait 1r
        sting 3
        get Cy hp -> 16
    """)


@pytest.mark.parametrize(
    ("line", "what"),
    [
        ("macro twice: zap; zap", "macro twice"),
        ("when Low Ash hp <=3: zap", "trigger Low"),
        ("condition Sore turn-start=zap", "condition sore"),
        ("timer Fuse 1h do=zap", "timer Fuse"),
        ("clock Doom 4 do=zap", "clock Doom"),
        ("effect Ash Itch turn-end=zap", "effect Itch on Ash"),
        ("power Ash Aura cost=0 turn-end=zap", "power Aura of Ash"),
    ],
)
def test_forgetting_a_macro_names_whatever_ran_it(plain, line, what):
    plain.play(f"""
        character Ash hp=20
        macro zap: hurt Ash 1
        {line}
        condition Rattled rolls=-2
        forget zap ~ The {what} can no longer run
    """)


@pytest.mark.parametrize("new", ["Cy", '"Big Cy"'])
def test_every_formula_follows_a_rename(plain, new):
    plain.play(f"""
        character Ash hp=20
        character Bo hp=20 grit=3
        character Rat hp=50 defense=16
        weapon Ash gun attack=@Bo.grit damage=1d6+@Bo.grit
        effect Ash Linked attack=@Bo.grit
        condition Tied attack=@Bo.grit
        option aimed attack=@Bo.grit
        power Ash Bond cost=0 attack=@Bo.grit
        afflict Rat Rot dc=10 damage=@Bo.grit
        rename Bo {new}
        effect Ash Tied
        use Ash Bond
        attack Rat by=Ash aimed dice=2,1 ~ = 17 vs
        wait 1d dice=2
        get Rat hp -> 43
    """)
