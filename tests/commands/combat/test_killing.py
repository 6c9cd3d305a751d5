"""Death, in every game."""

import pytest

from tests.support import GM


@pytest.mark.parametrize("game", ["plain", "gamma-world", "eclipse-phase", "aberrant", "nanomancy"])
def test_an_effect_called_dead_means_death_in_every_game(tmp_path, game):
    with GM.new(tmp_path / "dead.campaign", game) as gm:
        gm.play("character Ash hp=7\nhurt Ash 1")
        assert "changes no number" not in gm("effect Ash Dead").text
        gm.play("heal Ash 1 !! is dead\nclear Ash Dead\nheal Ash 1")
