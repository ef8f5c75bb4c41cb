from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

import gamelib
from gamelib import IllegalMove, dice
from gamelib.dice import Rules, bots
from gamelib.dice.players import seat_players
from tests.dice.oracle import house_rules, table_game

BUST = "roll 2 2 3 3 4 6"
THOUSAND = ("roll 1 1 1 2 3 4", "keep 1 1 1", "bank")
STRAIGHT = ("roll 1 2 3 4 5 6", "keep all", "bank")


def test_a_turn_of_two_throws_banks_300():
    game = table_game("roll 1 5 4 6 6 2", "keep 1", "roll 4 2 6 1 1", "keep 1 1")
    assert (game.state.turn_points, game.state.dice_left, game.state.throw) == (300, 3, ())
    assert str(game.play("bank")) == "Player 1 banks 300, and has 300."
    state = game.state
    assert (state.scores, state.player, state.turn_points, state.dice_left) == ((300, 0), 1, 0, 6)


def test_only_dice_from_one_throw_combine():
    game = table_game("roll 1 1 2 3 4 6", "keep 1 1", "roll 1 2 3 4", "keep 1")
    assert game.state.turn_points == 300


def test_a_bust_loses_the_turns_points_but_not_the_score():
    game = table_game(*THOUSAND, BUST, "roll 1 1 2 3 4 6", "keep 1 1")
    assert "Bust! Player 1 loses 200." in str(game.play("roll 2 3 4 6"))
    assert (game.state.scores, game.state.player, game.state.turn_points) == ((1000, 0), 1, 0)


@pytest.mark.parametrize(("move", "scores"), [("bank", (1500, 0)), (BUST, (0, 0))])
def test_hot_dice_may_be_banked_or_all_thrown_again(move, scores):
    game = table_game("roll 1 1 1 2 3 4", "keep 111", "roll 5 5 5")
    assert "Hot dice!" in str(game.play("keep 555"))
    assert game.state.dice_left == 6
    game.play(move)
    assert game.state.scores == scores


@pytest.mark.parametrize(
    "move", ["keep 1 1 5", "keep 115", "keep 1,1,5", " KEEP  5, 1 1", "keep all", "keep (1, 1, 5)"]
)
def test_a_keep_may_be_written_in_many_ways(move):
    assert table_game("roll 1 1 5 2 3 3", move).state.turn_points == 250


def test_the_first_to_bank_the_goal_wins_at_once():
    game = table_game(BUST, *THOUSAND[:2], goal=1000)
    assert game.outcome is None
    game.play("bank")
    assert game.outcome == 1


def test_six_alike_win_unless_the_lucky_win_is_off():
    assert table_game(BUST, "roll 333333", final_round=True).outcome == 1
    assert table_game("roll 333333", "keep all", lucky_win=False).state.turn_points == 600


def test_five_alike_and_one_kept_before_are_no_lucky_win():
    assert not table_game("roll 1 2 2 3 4 6", "keep 1", "roll 11111").over


def test_the_nothing_bonus_keeps_all_six_and_is_only_for_six():
    game = table_game(BUST, nothing_bonus=500)
    assert (game.state.player, game.state.turn_points, game.state.dice_left) == (0, 500, 6)
    for move in ("roll 1 2 2 3 4 6", "keep 1", "roll 2 2 3 4 6"):
        game.play(move)
    assert (game.state.player, game.state.scores) == (1, (0, 0))


def test_the_opening_binds_only_the_first_bank():
    small = ("roll 1 2 2 3 4 6", "keep 1", "bank")
    assert table_game(*THOUSAND, BUST, *small, opening=1000).state.scores == (1100, 0)
    with pytest.raises(IllegalMove, match=r"first bank must be at least 1,000.*900 short"):
        table_game(*THOUSAND, *small, opening=1000)


def test_a_head_start_is_for_all_but_the_first_player():
    assert dice.new(rules=Rules(head_start=250), players=3).state.scores == (0, 250, 250)


@pytest.mark.parametrize(
    ("answers", "winner"),
    [
        ((BUST, BUST), 1),
        ((*THOUSAND, *THOUSAND), 1),
        ((*STRAIGHT, *STRAIGHT), 2),
        ((*THOUSAND, *STRAIGHT), 0),
    ],
)
def test_a_final_round_gives_the_others_one_turn_and_a_tie_to_the_earlier(answers, winner):
    game = table_game(BUST, *THOUSAND, *answers[:-1], players=3, goal=1000, final_round=True)
    assert not game.over
    game.play(answers[-1])
    assert game.outcome == winner


@pytest.mark.parametrize(
    ("before", "move", "reason"),
    [
        ([], "bank", "nothing to bank"),
        ([], "keep 1", "Throw first"),
        ([], "roll", "Throw 6 dice and type"),
        ([], "roll 1 2 3", "You gave 3 dice"),
        ([], "roll 1 2 3 4 5 7", "no 7"),
        ([], "roll 1 2 3 4 5 0", "no 0"),
        ([], "roll 1111111", "only 6 dice"),
        ([], "jump", "not a move"),
        (["roll 122225"], "roll 1 2 3 4 5 6", "Keep at least one die"),
        (["roll 122225"], "bank", "Keep at least one die"),
        (["roll 122225"], "keep", "Say which"),
        (["roll 122225"], "keep one", "in digits"),
        (["roll 122225"], "keep -1", "in digits"),
        (["roll 122225"], "keep 6", "has no 6"),
        (["roll 122225"], "keep 1 1", "only 1 of the 2 1s"),
        (["roll 122225"], "keep 1 2", "2 would not"),
        (["roll 122225"], "keep 2222", "and 2 would not"),
        (["roll 222233"], "keep 222233", "2 3 3 would not"),
        (["roll 122225", "keep 1"], "keep 5", "Throw or bank"),
        (["roll 122225", "keep 1"], "bank", "at least 350, and you have 100: 250 short"),
    ],
)
def test_an_illegal_move_is_refused_with_the_reason_and_changes_nothing(before, move, reason):
    game = table_game(*before, min_bank=350)
    state = game.state
    with pytest.raises(IllegalMove, match=reason):
        game.play(move)
    assert game.state == state
    assert len(game.moves) == len(before)


def test_faces_are_refused_unless_the_dice_are_real():
    with pytest.raises(IllegalMove, match="table_dice=True"):
        dice.new(seed=1).play("roll 1 1 1 1 1 1")


def test_house_rules_never_leak_into_the_next_game():
    assert table_game("roll 222233", "keep all", four_and_pair=True).state.turn_points == 750
    assert table_game("roll 222233", "keep all").state.turn_points == 200


def test_the_faces_thrown_in_games_are_fair():
    faces = Counter()
    for seed in range(15):
        for step in dice.new(seed, players=[bots.bold, bots.timid]).steps():
            faces.update(step.events[0].faces if str(step.move) == "roll" else ())
    total = faces.total()
    assert all(abs(faces[f] - total / 6) < 4 * (total * 5 / 36) ** 0.5 for f in range(1, 7))


def test_a_turn_has_the_same_dice_however_the_earlier_turns_were_played():
    def first_throws(bot):
        steps = dice.new(3, players=[bot, bot]).steps()
        return [s.events[0].faces for s in steps if not (s.before.kept or s.before.throw)][:10]

    assert first_throws(bots.timid) == first_throws(bots.bold)


@pytest.mark.parametrize(
    ("players", "reason"),
    [
        (1, "2 to 6 players, not 1"),
        (7, "2 to 6 players, not 7"),
        (10**12, "2 to 6 players"),
        (["Ada"], "not 1"),
        (list("ABCDEFG"), "not 7"),
        ("Ada", "a number, or a list"),
        (["Ada", " "], "1 to 60 characters"),
        (["Ada", "x" * 61], "1 to 60 characters"),
        (["Ada", "a\0b"], "control characters"),
        (["Ada", 3], "a name or a bot"),
        (["Ada", bots.bank_at], "needs its points"),
    ],
)
def test_players_that_make_no_game_are_refused(players, reason):
    with pytest.raises(ValueError, match=reason):
        dice.new(players=players)


def test_people_and_bots_mix_and_the_bots_answer_at_once():
    game = dice.new(1, players=[bots.timid, "Ada", "bold", "Ada"])
    assert game.state.names == ("timid", "Ada (2)", "bold", "Ada (4)")
    assert game.state.player == 1
    while game.state.player == 1:
        game.play(bots.timid(game.state))
    assert (game.state.player, len(game.state.banked)) == (3, 3)


def test_the_program_throws_for_a_bot_at_a_table_of_real_dice():
    game = table_game(BUST, players=["Ada", bots.timid])
    assert len(game.state.banked) == 2
    assert len(game.moves[1].split()) == 1 + 6


@pytest.mark.parametrize(
    "rules",
    [
        Rules(goal=3000),
        Rules(goal=2000, final_round=True, nothing_bonus=500, opening=500, head_start=100),
        Rules(goal=1000, table_dice=True),
    ],
)
def test_the_game_keeps_every_promise_of_the_core(rules):
    seats = [bots.most_points, bots.bank_at(300), bots.perfect]
    setup, _ = seat_players(len(seats))
    gamelib.check_game(dice.TEN_THOUSAND, seats, rules=rules, setup=setup)


moves = st.sampled_from(["roll", "roll", "bank", "keep all", "keep 1", "keep 5", "keep 1 5"])


@given(house_rules, st.integers(2, 6), st.integers(0, 10**6), st.lists(moves, min_size=40))
def test_any_moves_leave_a_sound_state_and_scores_never_fall(rules, players, seed, tried):
    game = dice.new(seed, rules, players)
    for move in tried:
        before = game.state
        try:
            game.play(move)
        except IllegalMove:
            assert game.state == before
        game.kind.invariants(game.state)
        assert all(map(int.__ge__, game.state.scores, before.scores))


@given(
    st.sampled_from(["", "roll", "keep", "roll ", "keep "]),
    st.text("0123456789 ,(]a²٣-", max_size=12) | st.text(),
)
def test_any_text_is_a_move_that_reads_back_or_is_refused(start, rest):
    try:
        move = dice.TEN_THOUSAND.read_move(start + rest)
    except IllegalMove:
        return
    assert dice.TEN_THOUSAND.read_move(str(move)) == move
