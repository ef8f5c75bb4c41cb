"""Six questions, each answered with figures and a sentence that a designer can act on."""

from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from gamelib.design.results import estimate_of, shown
from gamelib.design.scales import number
from gamelib.simulation import intervals
from gamelib.simulation.intervals import Estimate
from gamelib.studio.playtesting.evidence import NEVER_ENDS, Course, Decisions, Evidence, sure

UNFAIR_GAP = 0.10
HARDLY_EVER = 0.05
FEWEST_MOVES, MOST_MOVES = 3, 200
LEAST_SKILL = 0.05
CLEAR_GAP, FEW_CLEAR = 0.02, 0.10
SETTLED, TOO_EARLY = 0.9, 0.4

Flaws = tuple[str, ...]


class Finding(NamedTuple):
    question: str
    method: str
    sentence: str
    flaws: Flaws = ()
    figures: dict[str, Any] = {}  # noqa: RUF012
    drawn: Any = None
    """What its chart needs beyond the evidence."""


def findings(evidence: Evidence) -> dict[str, Finding]:
    asked = (fairness, length, skill, choices, moves, tension)
    return {ask.__name__: ask(evidence) for ask in asked}


def _method(exact: bool) -> str:
    return "exact" if exact else "simulated, 95% intervals"


def _text(estimate: Estimate, is_share: bool = True) -> str:
    if estimate.high - estimate.low > 1e-9:
        return shown(estimate, is_share)
    return f"{estimate.estimate:.1%}" if is_share else number(round(estimate.estimate, 12) + 0)


def _unasked(question: str, evidence: Evidence) -> Finding:
    return Finding(question, "not measured", evidence.why_missing)


def fairness(evidence: Evidence) -> Finding:
    games = evidence.games
    flaws: Flaws = ()
    wins = [games.winners[seat] for seat in range(evidence.seats)]
    figures = {"win_chances": [each.estimate for each in wins], "play": games.play}
    if evidence.measure:
        sentence = f"One seat plays for “{evidence.measure}”, so there is no side to favour."
        return Finding("Is it fair?", _method(games.exact), sentence, flaws, figures)
    if evidence.seats == 1:
        advice = "That is a real challenge."
        if wins[0].high < HARDLY_EVER and evidence.solved:
            flaws = ("too hard",)
            advice = 'Make the goal easier. If it is for points, say so: playtest(game, "score").'
        elif evidence.at_random.winners[0].low > 1 - HARDLY_EVER:
            flaws, advice = ("too easy",), "Even random play hardly loses: make the goal harder."
        elif not evidence.solved:
            advice = "A good player may do far better."
        sentence = f"With {games.play}, {_text(wins[0])} of games are won. {advice}"
        return Finding("Can it be won?", _method(games.exact), sentence, flaws, figures)
    top, bottom = wins.index(max(wins)), wins.index(min(wins))
    bottom = 1 if top == bottom else bottom
    advice = "No seat has a clear edge of 10 points."
    if wins[top].low - wins[bottom].high > UNFAIR_GAP:
        flaws, advice = ("unfair",), f"Give player {bottom + 1} a head start, or an extra turn."
    elif not wins[top].estimate and not games.winners[NEVER_ENDS].estimate:
        flaws, advice = ("always drawn",), "Every game is drawn: add chance, or a tie-break."
    sentence = (
        f"With {games.play}, player {top + 1} wins {_text(wins[top])} and player {bottom + 1} "
        f"wins {_text(wins[bottom])}. {advice}"
    )
    return Finding("Is it fair?", _method(games.exact), sentence, flaws, figures)


def length(evidence: Evidence) -> Finding:
    games, question = evidence.games, "How long is it?"
    for each in (games, evidence.at_random):
        if each.mean_moves is None:
            share = each.winners[NEVER_ENDS]
            what = "never end" if each.exact else "are not over after 1,000 moves"
            sentence = (
                f"With {each.play}, {_text(share)} of games {what}. Limit the turns, or make "
            )
            figures = {"mean_moves": None, "endless_share": share.estimate}
            sentence += "every move bring the end nearer."
            return Finding(question, _method(each.exact), sentence, ("endless",), figures)
    assert games.mean_moves
    mean = games.mean_moves
    flaws: Flaws = ()
    most = int(games.lengths.index[np.searchsorted(games.lengths.cumsum(), 0.95)])
    advice = "Scale the goal to change that."
    if mean.high < FEWEST_MOVES:
        flaws, advice = ("too short",), "It is over before it has begun: raise the goal."
    elif mean.low > MOST_MOVES:
        flaws, advice = ("too long",), "Few will finish it: lower the goal."
    sentence = (
        f"With {games.play} it takes {_text(mean, False)} moves on average, and 19 games in 20 "
        f"are over within {most}. {advice}"
    )
    figures = {"mean_moves": mean.estimate, "endless_share": 0.0}
    return Finding(question, _method(games.exact), sentence, flaws, figures)


def skill(evidence: Evidence) -> Finding:
    question, is_share = "Does skill pay?", not evidence.measure
    if evidence.skill is None:
        return _unasked(question, evidence)
    player, good, usual = evidence.skill
    least = LEAST_SKILL * (1 if is_share else abs(usual.estimate))
    most_gain = max(abs(good.high - usual.estimate), abs(good.low - usual.estimate))
    flaws: Flaws = ()
    advice = "Thinking is rewarded."
    if most_gain <= least or (evidence.decisions and not evidence.decisions.weights.sum()):
        flaws, advice = ("no skill",), "It is nearly all luck: add a choice between safe and risky."
    elif good.low <= usual.estimate <= good.high:
        advice = "So few games show no gain. Raise effort, or try smaller rules."
    rivals = " against random play" * (evidence.seats > 1)
    sentence = (
        f"{player.capitalize()} scores {_text(good, is_share)}{rivals}, where a random player "
        f"scores {_text(usual, is_share)}. {advice}"
    )
    figures = {"skilled_score": good.estimate, "random_score": usual.estimate}
    return Finding(question, _method(evidence.solved), sentence, flaws, figures)


def _ranked(decisions: Decisions) -> tuple[Any, Any, Any]:
    """Each position's best, second and worst value."""
    ordered = decisions.values[np.lexsort((-decisions.values, decisions.position))]
    starts = np.flatnonzero(np.diff(decisions.position, prepend=-1))
    return ordered[starts], ordered[starts + 1], np.minimum.reduceat(ordered, starts)


def choices(evidence: Evidence) -> Finding:
    question, decisions = "Do choices matter?", evidence.decisions
    if decisions is None:
        return _unasked(question, evidence)
    method = _method(evidence.solved)
    if not decisions.weights.sum():
        sentence = "A player never has two moves to choose from. Add a decision."
        return Finding(question, method, sentence, ("no choices",), {"clear_choices": 0.0})
    best, second, _ = _ranked(decisions)
    least = max(CLEAR_GAP, decisions.noise)
    clear = best - second > least
    share = sure(np.average(clear, weights=decisions.weights))
    if not evidence.solved:
        share = intervals.share(int(clear.sum()), len(clear))
    flaws: Flaws = ()
    advice = "There is something to think about."
    if share.high < FEW_CLEAR and (evidence.solved or skill(evidence).flaws):
        flaws, advice = ("no choices",), "Make the moves differ more, in risk or in reward."
    elif not evidence.solved:
        advice = "Smaller gaps are lost in the noise."
    sentence = (
        f"In {_text(share)} of decisions, the best move beats the next by over "
        f"{100 * least:.0f} points. {advice}"
    )
    figures = {"clear_choices": share.estimate}
    return Finding(question, method, sentence, flaws, figures, (best - second, least))


def moves(evidence: Evidence) -> Finding:
    question, decisions = "Is a move always or never best?", evidence.decisions
    if decisions is None:
        return _unasked(question, evidence)
    method, position = _method(evidence.solved), decisions.position
    figures: dict[str, Any] = {"always_best": [], "never_best": []}
    best, second, worst = _ranked(decisions) if len(position) else np.zeros((3, 0))
    matters = (best - worst > decisions.noise)[position]
    weights = decisions.weights[position]
    if not weights[matters].sum():
        return Finding(question, method, "No move is ever better than another.", (), figures)
    is_best = decisions.values >= best[position] - decisions.noise
    offers = pd.DataFrame({"met": weights, "top": weights * is_best, "times": 1, "wins": is_best})
    lead = decisions.values - np.where(
        decisions.values < best[position], *np.array([best, second])[:, position]
    )
    offers = offers.assign(ahead=lead > CLEAR_GAP, behind=lead < -CLEAR_GAP)
    table = offers[matters].groupby(decisions.moves[matters]).sum().sort_values("met")[::-1]
    # A move that is seldom on offer says little; nor do a few simulated positions.
    table = table[table["met"] > 0]
    common = table["met"] >= HARDLY_EVER * decisions.weights[best - worst > decisions.noise].sum()
    judged = table[common & (evidence.solved | (table["times"] >= 8))]
    # A hopeless long shot is best in a lost position, and that does not make it a good move.
    share = judged["top"] / judged["met"]
    nearly_always = (
        evidence.solved & (judged["behind"] == 0) & (judged["ahead"] > 0) & (share > 0.75)
    )
    nearly_never = (
        evidence.solved & (judged["ahead"] == 0) & (judged["behind"] > 0) & (share < 0.25)
    )
    always = [str(m) for m in judged.index[(judged["wins"] == judged["times"]) | nearly_always]]
    never = [str(move) for move in judged.index[(judged["wins"] == 0) | nearly_never]]
    said = []
    if always:
        said.append(f"Always best, or nearly: {_listed(always)}. Weaken it, or give it a cost.")
    if never:
        said.append(f"Never clearly best: {_listed(never)}. Strengthen it, or cut it.")
    fine = "Each common move is best in some positions and not in others. Keep it so."
    flaws = ("dominant move",) * bool(always) + ("useless move",) * bool(never)
    figures = {"always_best": always, "never_best": never}
    shares = (table["top"] / table["met"]).head(9)
    return Finding(question, method, " ".join(said) or fine, flaws, figures, shares)


def _listed(texts: list[str]) -> str:
    return ", ".join(f"“{text[:24]}”" for text in texts[:3]) + " and more" * (len(texts) > 3)


def tension(evidence: Evidence) -> Finding:
    question, courses, method = "Is it tense?", evidence.courses, _method(False)
    if courses is None:
        return _unasked(question, evidence)
    if len(courses) < 2:
        return Finding(question, "not measured", "Hardly a game has a winner: see the first chart.")
    changes = estimate_of(np.array([_lead_changes(c, evidence.noise_in_courses) for c in courses]))
    settled = estimate_of(np.array([_settled_at(course) for course in courses]))
    flaws: Flaws = ()
    advice = "The result stays open."
    if settled.high < TOO_EARLY:
        flaws, advice = ("settled early",), "End it sooner, or give the loser a way back."
    sentence = (
        f"The favourite changes {changes.estimate:.1f} (±{changes.high - changes.estimate:.1f}) "
        f"times a game. The result is 90% sure from {settled.estimate:.0%} "
        f"(±{100 * (settled.high - settled.estimate):.0f}) of the way through. {advice}"
    )
    figures = {"lead_changes": changes.estimate, "settled_at": settled.estimate}
    return Finding(question, method, sentence, flaws, figures)


def _lead_changes(course: Course, noise: float) -> int:
    ahead = course.chances[abs(course.chances - 0.5) > noise] > 0.5
    return int((ahead[1:] != ahead[:-1]).sum())


def _settled_at(course: Course) -> float:
    in_doubt = np.flatnonzero(course.chances[:-1] < SETTLED)
    return float(course.times[in_doubt[-1] + 1]) if len(in_doubt) else 0.0
