"""The game in characters."""

from gamelib.dice.events import does, is_you
from gamelib.dice.scoring import count_of_dice, keeps, spaced
from gamelib.dice.state import State

HOW_TO_PLAY = """\
Throw six dice. Each 1 scores 100 and each 5 scores 50. Three 1s score 1,000, and three of another \
face 100 times the face. Three pairs score 750, and 1 2 3 4 5 6 scores 1,500. Only dice from one \
throw combine.
Keep at least one scoring die. Then bank the turn's points, or throw the dice that are left. Keep \
all six, and you may throw all six again: hot dice.
A throw in which nothing scores is a bust: the turn's points are lost.
The first to bank 10,000 wins. So does anyone who throws six alike. House rules may change these \
numbers.
Typed moves: throw (or roll), keep 1 1 5, keep all, bank. With real dice: throw 1 5 4 6 6 2."""

_BAR = 20


def screen(state: State) -> str:
    width, goal = max(map(len, state.names)), state.rules.goal
    lines = [f"Ten Thousand: first to {goal:,}"]
    for seat, (name, score) in enumerate(zip(state.names, state.scores, strict=True)):
        bar = "#" * min(_BAR * score // goal, _BAR)
        lines.append(
            f"{'>' if seat == state.player else ' '} {name:{width}} {score:7,} [{bar:.<{_BAR}}]"
        )
    if state.kept and state.outcome is None:
        aside = " | ".join(map(spaced, state.kept))
        lines.append(f"Set aside: {aside}, for {state.turn_points:,}.")
    return "\n".join([*lines, prompt(state)])


def prompt(state: State) -> str:
    """Who is up, and what they can do."""
    name, dice = state.name, count_of_dice(state.dice_left)
    if state.outcome is not None:
        how = "six alike" if state.lucky_win else f"{state.score:,}"
        return f"{does(name, 'win')} with {how}."
    up = "Your turn" if is_you(name) else name
    needs = f" Last turn: {state.to_win:,} takes the lead." if state.last_chance else ""
    if state.throw:
        best, points = next(iter(keeps(state.throw, state.rules).items()))
        return (
            f"{up} to keep dice from {spaced(state.throw)}. "
            f"The most points: {spaced(best)}, for {points:,}.{needs}"
        )
    if state.can_bank:
        return f"{name} may bank {state.turn_points:,} or throw {dice}.{needs}"
    least = f" It takes {state.least_bank:,} to bank." if state.kept else ""
    return f"{up} to throw {dice}.{least}{needs}"
