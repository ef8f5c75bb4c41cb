import pytest
from hypothesis import given
from hypothesis import strategies as st

from gamelib import BadFile, rogue
from gamelib.rogue import World
from gamelib.rogue.world import examples
from tests.rogue.arena import steps_from

TEXT = "; two rooms\ntitle: Café\n\n[Hall]\nlook: cave\n#####\n#@.!1\n\n[Den]\n1.b\n"


def test_a_world_is_read_from_its_text_and_written_back():
    world = World.parse(TEXT)
    assert world.title == "Café"
    assert world.locations == (("Hall", "cave", ("#####", "#@.!1")), ("Den", "meadow", ("1.b",)))
    assert World.parse(str(world)) == world


@pytest.mark.parametrize(
    "content",
    [
        TEXT.replace("\n", "\r\n").encode("utf-8-sig"),
        TEXT.replace("\n", " \t \n").encode(),
        TEXT.replace("\n", "\n    ").encode("utf-16"),
        TEXT.replace("look: cave", "LOOK : Cave").rstrip().encode("cp1252"),
    ],
)
def test_how_a_file_was_saved_makes_no_difference(content, tmp_path):
    (tmp_path / "world.txt").write_bytes(content)
    assert World.load(tmp_path / "world.txt") == World.parse(TEXT)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("###\n  #@x\n", "line 2, column 5: unknown symbol 'x'"),
        ("@. .\n", "line 1, column 3: unknown symbol ' '"),
        ("; empty\n[A]\n...\n", "line 3, column 1: there is no start"),
        ("", "line 1, column 1: there is no map"),
        ("@.\n.@\n", "line 2, column 2: this is a second start"),
        ("[A]\n@.\n.3\n", "line 3, column 2: door 3 leads nowhere"),
        ("[A]\n@1\n[B]\n.#1\n", "line 4, column 3: door 1 leads nowhere: no grass"),
        ("1@1\n", "line 1, column 3: both doors 1"),
        ("[A]\n@1\n[B]\n1.\n[C]\n.1\n", "line 6, column 2: this is a third door"),
        ("@..\n..\n", "line 2, column 3: this row has 2 cells, and the rows above have 3"),
        ("[A]\n[B]\n@\n", "line 1, column 1: A has no map"),
        ("[A]\n@\n[A]\n.\n", "line 3, column 1: there is already a location"),
        ("[A\n@\n", "line 1, column 1: a location's name ends with"),
        ("look: cav\n@\n", "line 1, .*Did you mean cave"),
        ("titel: x\n@\n", "line 1, .*Did you mean title"),
        ("version: 2\n@\n", "line 1, .*newer gamelib"),
        ("@" + "." * 100, "line 1, column 101: .*at most 100 cells"),
        ("@\n" + ".\n" * 100, "line 101, .*100 high"),
        ("@" * 2**21, "too large"),
    ],
    ids=lambda value: value[:25],
)
def test_a_bad_world_is_refused_with_line_column_and_cause(text, message):
    with pytest.raises(BadFile, match=message):
        World.parse(text)


@given(st.lists(st.sampled_from([*"@.#12bB!x ;\n\n\n", "[A]\n", "[B]\n", "look:", "\r", "李"])))
def test_any_text_is_a_playable_world_or_a_bad_file(pieces):
    try:
        world = World.parse("".join(pieces))
    except BadFile:
        return
    assert rogue.new(world=world).play("wait") is not None


def test_a_world_can_be_named_in_every_way(tmp_path):
    world = World.parse(TEXT)
    path = world.save(tmp_path / "w.txt")
    assert len({rogue.new(1, world=each).state for each in (world, TEXT, path, str(path))}) == 1
    with pytest.raises(BadFile, match="Did you mean caves"):
        rogue.new(world="cavse")
    with pytest.raises(ValueError, match="world must be"):
        rogue.new(world=3)


@pytest.mark.parametrize("name", examples())
def test_everything_in_an_example_world_can_be_reached(name):
    assert World.load(examples()[name]).out_of_reach() == []


def test_what_is_walled_off_is_out_of_reach():
    world = World.parse("[A]\n!@1#)2\n[B]\n1/#?\n[C]\n2*\n")
    assert world.out_of_reach() == [(0, (0, 4)), (0, (0, 5)), (1, (0, 3)), (2, (0, 0)), (2, (0, 1))]


def check_connected(world):
    assert World.parse(str(world)) == world
    for location in world.locations:
        grass = {cell for cell, _ in location.find(".@bat*/?!)")}
        reached = set(steps_from(location.terrain, min(grass), ".".__eq__))
        assert reached == grass
        for (row, column), _ in location.find("0123456789BAT"):
            assert {
                (row - 1, column),
                (row + 1, column),
                (row, column - 1),
                (row, column + 1),
            } & grass
        assert set("BAT!)/?*") <= set("".join(location.rows))
    assert world.out_of_reach() == []


@pytest.mark.parametrize("style", ["rooms", "caves"])
def test_every_generated_map_is_connected(style):
    worlds = [rogue.generate(style, seed, locations=2) for seed in range(200)]
    for world in worlds:
        check_connected(world)
    assert len(set(worlds)) == 200
    assert rogue.generate(style, 7, locations=2) == worlds[7]


@pytest.mark.parametrize("style", ["rooms", "caves"])
@pytest.mark.parametrize(("width", "height", "count"), [(15, 15, 11), (15, 100, 2), (100, 100, 1)])
def test_the_smallest_and_largest_maps_are_connected_too(style, width, height, count):
    world = rogue.generate(style, 1, width=width, height=height, locations=count)
    assert {(len(each.rows[0]), len(each.rows)) for each in world.locations} == {(width, height)}
    check_connected(world)


def test_a_game_on_a_generated_map_uses_its_own_seed():
    made = rogue.new(5, world=rogue.generate("caves", 5))
    assert rogue.new(5, world="caves").state == made.state


@pytest.mark.parametrize("bad", [{"width": 101}, {"height": 2}, {"locations": 12}, {"style": "x"}])
def test_an_impossible_map_is_refused_by_name(bad):
    with pytest.raises(ValueError, match=next(iter(bad))):
        rogue.generate(**{"style": "rooms"} | bad)


@pytest.mark.parametrize("file", ["ambush", "ambush.txt"])
def test_a_level_opens_by_the_name_that_it_was_saved_under(file, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert rogue.new(1, world="ambush").state.here.name != "Hall"
    World.parse(TEXT).save(file)
    assert World.load("ambush").title == "Café"
    assert rogue.new(1, world="ambush").state.here.name == "Hall"
