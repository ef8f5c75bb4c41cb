"""Transition matrices, first-step analysis and the Bellman equation."""

from gamelib.course.exercises import Mistake
from gamelib.course.plan import Plan
from gamelib.course.problem import OwnNumbers, Problem


def _stormy(worsens: int, clears: int, turns: int) -> float:
    return worsens / (worsens + clears) * (1 - (1 - (worsens + clears) / 100) ** turns)


def _reaches_top(wins: int, loses: int, start: int, top: int) -> float:
    return (1 - (loses / wins) ** start) / (1 - (loses / wins) ** top)


def _keeping_from(least: int, sides: int, cost: float) -> float:
    """The mean prize of a player who throws until the die shows `least` or more."""
    return (least + sides) / 2 - cost * (least - 1) / (sides - least + 1)


def _tries(first: int, second: int, third: int) -> float:
    to_one = 100 / first
    to_two = (100 + (100 - second) * to_one) / second
    return to_one + to_two + (100 + (100 - third) * to_two) / third


PLAN = Plan(
    name="ps14_your_game",
    title="Chains and decisions",
    exercises=[
        Problem(
            name="storm",
            question="Each turn, calm weather turns stormy with a chance of {worsens}%, and a "
            "storm clears with {clears}%. It is calm now. What is the chance of a storm after "
            "{turns} turns?",
            given=OwnNumbers(worsens=range(6, 25, 2), clears=range(10, 26, 5), turns=(3, 4, 5)),
            hint="Write the two-by-two transition matrix, and push the chances forward.",
            answer=_stormy,
            chance=True,
            mistakes=[
                Mistake(
                    lambda worsens, clears, turns: 1 - (1 - worsens / 100) ** turns,
                    "That is the chance of a storm at some time. It may have cleared.",
                ),
                Mistake(
                    lambda worsens, clears, turns: worsens / (worsens + clears),
                    "That is the long run. The chain still remembers that it began calm.",
                ),
            ],
            worked="It is the entry from calm to stormy of $P^n$. With two states, one number is "
            "enough: $s \\leftarrow (1-s)\\,w + s\\,(1-c)$, starting from 0.",
            code="""
                storm = 0
                for _ in range(mine.turns):
                    storm = (1 - storm) * mine.worsens / 100 + storm * (1 - mine.clears / 100)
                storm
            """,
        ),
        Problem(
            name="guard",
            question="Each turn, a sleeping guard starts to patrol with a chance of {wakes}%, a "
            "patrolling one starts to chase with {spots}%, and a chasing one goes to sleep with "
            "{tires}%. Otherwise he carries on. In the long run, what share of turns is he asleep?",
            given=OwnNumbers(wakes=range(5, 21, 3), spots=(10, 15, 25, 30), tires=(35, 40, 50)),
            hint="He goes round and round. How long does he stay in each state, on average?",
            answer=lambda wakes, spots, tires: 1 / (1 + wakes / spots + wakes / tires),
            chance=True,
            mistakes=[
                Mistake(
                    lambda wakes, spots, tires: 1 - wakes / 100,
                    "That is the chance of staying asleep for one turn.",
                ),
            ],
            worked="The stays are geometric, with means $1/w$, $1/s$ and $1/t$. Sleep's share of "
            "one round is its share of the long run. Any row of a high power of $P$ agrees: this "
            "is the stationary distribution, $\\pi P = \\pi$.",
            code="(1 / mine.wakes) / (1 / mine.wakes + 1 / mine.spots + 1 / mine.tires)",
        ),
        Problem(
            name="combo",
            question="Each attack hits with a chance of {percent}%, independently. A combo is "
            "{length} hits in a row. What is the mean number of attacks until your first combo?",
            given=OwnNumbers(percent=range(45, 81), length=(3, 4, 5)),
            hint="Let the state be your present run of hits. Where does a miss send you?",
            answer=lambda percent, length: sum((100 / percent) ** k for k in range(1, length + 1)),
            mistakes=[
                Mistake(
                    lambda percent, length: length * 100 / percent, "A miss wipes out your run."
                ),
                Mistake(
                    lambda percent, length: (100 / percent) ** length,
                    "That counts tries at a whole combo, and a try may take several attacks.",
                ),
            ],
            worked="Let $m_k$ be the mean time to a run of $k$. From a run of $k-1$, one attack "
            "either finishes or starts it all again: $m_k = m_{k-1} + 1 + (1-p)\\,m_k$. So "
            "$m_k = (m_{k-1} + 1)/p$. Solving $(I-Q)\\,t = \\mathbf{1}$ gives the same.",
            code="""
                mean = 0
                for _ in range(mine.length):
                    mean = (mean + 1) / (mine.percent / 100)
                mean
            """,
        ),
        Problem(
            name="promotion",
            question="You have {start} stars. Each game wins a star with a chance of {wins}%, "
            "loses one with {loses}%, and is otherwise drawn. At {top} stars you are promoted, and "
            "at 0 you are out. What is the chance that you are promoted?",
            given=OwnNumbers(
                start=(2, 3, 4), wins=range(30, 37, 2), loses=(39, 42, 45), top=(6, 7, 8)
            ),
            hint="Write the first-step equation for each number of stars. Do draws matter?",
            answer=_reaches_top,
            chance=True,
            mistakes=[
                Mistake(lambda wins, loses, start, top: start / top, "That is for an even game."),
                Mistake(
                    lambda wins, loses, start, top: _reaches_top(wins, 100 - wins, start, top),
                    "A draw costs no star.",
                ),
            ],
            worked="$w_i = p\\,w_{i+1} + q\\,w_{i-1} + (1-p-q)\\,w_i$, with $w_0 = 0$ and $w_N = "
            "1$. The draws cancel, and each gap $w_{i+1} - w_i$ is $q/p$ times the one before.",
            code="""
                ratio = mine.loses / mine.wins
                (1 - ratio**mine.start) / (1 - ratio**mine.top)
            """,
        ),
        Problem(
            name="forge",
            question="A smith raises a sword from level 0 to 1 with a chance of {first}% a try, "
            "from 1 to 2 with {second}%, and from 2 to 3 with {third}%. A failure lowers it by one "
            "level, but never below 0. What is the mean number of tries from level 0 to level 3?",
            given=OwnNumbers(first=(70, 80, 90), second=range(40, 66, 5), third=range(20, 41, 5)),
            hint="There are three transient states, and so three first-step equations.",
            answer=_tries,
            mistakes=[
                Mistake(
                    lambda first, second, third: 100 / first + 100 / second + 100 / third,
                    "That is for failures that cost no level.",
                ),
            ],
            worked="$t_0 = 1 + a\\,t_1 + (1-a)\\,t_0$, $t_1 = 1 + b\\,t_2 + (1-b)\\,t_0$ and "
            "$t_2 = 1 + (1-c)\\,t_1$. Solve them by hand, or as $(I-Q)\\,t = \\mathbf{1}$.",
            code="""
                import numpy as np

                a, b, c = mine.first / 100, mine.second / 100, mine.third / 100
                Q = np.array([[1 - a, a, 0], [1 - b, 0, b], [0, 1 - c, 0]])
                np.linalg.solve(np.eye(3) - Q, np.ones(3))[0]
            """,
        ),
        Problem(
            name="pay_to_throw",
            question="You throw a die with the faces 1 to {sides}, for free. You may take as many "
            "coins as it shows, or pay {cost} coins to throw again, as often as you like. With "
            "best play, what is your mean gain, after what you have paid?",
            given=OwnNumbers(sides=range(20, 61), cost=(2, 3)),
            hint="Let V be the value before a throw. After it, you take the better of the face and "
            "V less the cost. Iterate.",
            answer=lambda sides, cost: max(_keeping_from(k + 1, sides, cost) for k in range(sides)),
            mistakes=[
                Mistake(lambda sides, cost: (sides + 1) / 2, "That is for never throwing again."),
                Mistake(
                    lambda sides, cost: (
                        sum(max(k + 1, (sides + 1) / 2 - cost) for k in range(sides)) / sides
                    ),
                    "That allows only one more throw.",
                ),
            ],
            worked="The Bellman equation is $V = \\mathrm{E}[\\max(X,\\, V - c)]$. Start from 0, "
            "and apply it until it settles. What you have paid already never matters.",
            code="""
                faces, value = range(1, mine.sides + 1), 0
                for _ in range(200):
                    value = sum(max(face, value - mine.cost) for face in faces) / mine.sides
                value
            """,
        ),
    ],
)
