import pytest

from gamelib import battle


def test_the_printout_has_the_grid_the_heroes_and_the_counts(tmp_path):
    game = battle.skirmish("10P 14A 20F 3G", "20P 40A 30F 8G", seed=1)
    _, *grid, counts = battle.write_field(game, tmp_path / "f.txt").read_text().splitlines()
    assert counts == "P 10, A 14, F 20, G 3, H 1, EP 20, EA 40, EF 30, EG 8, EH 1"
    rows = [line.removeprefix("H").split()[1:11] for line in grid]
    printed = {(r, c): mark for r in range(10) for c, mark in enumerate(rows[r]) if mark != "."}
    assert printed == {s.cell: "E" * s.side + s.unit[0].upper() for s in game.state.stacks}
    assert grid[4].split()[::12] == ["H", "EH"]


def test_there_is_no_printout_before_the_first_battle(tmp_path):
    with pytest.raises(ValueError, match="Start a battle"):
        battle.write_field(battle.new(seed=1), tmp_path / "f.txt")
    assert not list(tmp_path.iterdir())
