"""Poisson counts, exponential waits and collecting."""

from fractions import Fraction
from math import exp, factorial, log

from gamelib.course.exercises import Mistake
from gamelib.course.plan import Plan
from gamelib.course.problem import OwnNumbers, Problem


def _at_least(k: int, mean: float) -> float:
    return 1 - sum(exp(-mean) * mean**j / factorial(j) for j in range(k))


PLAN = Plan(
    name="ps12_spawns",
    title="Arrivals and waits",
    exercises=[
        Problem(
            name="elites",
            question="Monsters come as a Poisson process, {rate} a minute. Each is an elite with a "
            "chance of {percent}%, independently. What is the chance of at least two elites in "
            "{minutes} minutes?",
            given=OwnNumbers(rate=range(3, 8), percent=(3, 4, 5, 7, 8), minutes=(3, 4, 5)),
            hint="On each tiny tick, what is the chance of a monster that is an elite? So what "
            "kind of process do the elites make?",
            answer=lambda rate, percent, minutes: _at_least(2, rate * minutes * percent / 100),
            chance=True,
            mistakes=[
                Mistake(
                    lambda rate, percent, minutes: _at_least(1, rate * minutes * percent / 100),
                    "That is for at least one. Take away the chance of exactly one, too.",
                ),
            ],
            worked="The elites are a Poisson process of rate $rp$; this is called *thinning*. With "
            "$\\lambda = rpt$, the answer is $1 - e^{-\\lambda}(1 + \\lambda)$.",
            code="""
                mean = mine.rate * mine.minutes * mine.percent / 100
                1 - exp(-mean) * (1 + mean)
            """,
        ),
        Problem(
            name="empty_rooms",
            question="The number of coins in a room is Poisson, and {empty}% of rooms have none. "
            "What share of rooms have at least {coins}?",
            given=OwnNumbers(empty=range(5, 36), coins=(3, 4)),
            hint="The chance of none tells you λ.",
            answer=lambda empty, coins: _at_least(coins, -log(empty / 100)),
            chance=True,
            mistakes=[
                Mistake(
                    lambda empty, coins: _at_least(coins, 1 - empty / 100),
                    "λ is the mean count, and not the share of rooms with a coin.",
                ),
                Mistake(
                    lambda empty, coins: _at_least(coins + 1, -log(empty / 100)),
                    "Exactly that many coins count too.",
                ),
            ],
            worked="From $e^{-\\lambda} = q$ comes $\\lambda = -\\log q$. Then take the chances of "
            "too few coins away from 1.",
            code="""
                mean = -log(mine.empty / 100)
                1 - sum(exp(-mean) * mean**k / factorial(k) for k in range(mine.coins))
            """,
        ),
        Problem(
            name="third_monster",
            question="The gaps between monsters are independent and exponential, with a mean of "
            "{mean} seconds. You start a clock. What is the chance that monster number {number} "
            "comes within {seconds} seconds?",
            given=OwnNumbers(mean=range(12, 21), number=(3, 4), seconds=range(20, 41, 5)),
            hint="Turn the question about a wait into one about a count.",
            answer=lambda mean, number, seconds: _at_least(number, seconds / mean),
            chance=True,
            mistakes=[
                Mistake(
                    lambda mean, number, seconds: (1 - exp(-seconds / mean)) ** number,
                    "That gives every gap the whole time. The gaps must fit in it together.",
                ),
                Mistake(
                    lambda mean, number, seconds: _at_least(number + 1, seconds / mean),
                    "That is for the monster after it.",
                ),
            ],
            worked="Monster $k$ has come by the time $t$ just when at least $k$ have come. That "
            "count is Poisson with $\\lambda = t/\\mu$. The wait has a *gamma* distribution.",
            code="""
                mean = mine.seconds / mine.mean
                1 - sum(exp(-mean) * mean**k / factorial(k) for k in range(mine.number))
            """,
        ),
        Problem(
            name="rats_first",
            question="Rats and bats come as independent Poisson processes. The mean gap between "
            "rats is {rats} seconds, and between bats {bats} seconds. What is the chance that at "
            "least {count} rats come before the first bat?",
            given=OwnNumbers(rats=range(4, 11), bats=range(15, 41, 5), count=(2, 3, 4)),
            hint="On a tick that brings a monster, how likely is it to be a rat? Compare rates.",
            answer=lambda rats, bats, count: Fraction(bats, rats + bats) ** count,
            chance=True,
            mistakes=[
                Mistake(
                    lambda rats, bats, count: Fraction(rats, rats + bats) ** count,
                    "A short gap means a high rate.",
                ),
                Mistake(
                    lambda rats, bats, count: Fraction(bats, rats + bats),
                    "That is for one rat. Then the race begins afresh.",
                ),
            ],
            worked="The rates are $r = 1/\\mu_r$ and $b = 1/\\mu_b$. The next monster is a rat "
            "with the chance $r/(r+b)$. With no memory, that holds afresh each time.",
            code="""
                rats, bats = 1 / mine.rats, 1 / mine.bats
                (rats / (rats + bats)) ** mine.count
            """,
        ),
        Problem(
            name="last_torch",
            question="You light {torches} torches at once. Each burns for an independent, "
            "exponential time, with a mean of {mean} minutes. What is the mean time until the last "
            "one goes out?",
            given=OwnNumbers(torches=range(3, 10), mean=range(7, 24)),
            hint="Cut it into stages. While k are burning, at what rate does one of them go out?",
            answer=lambda torches, mean: sum(mean / k for k in range(1, torches + 1)),
            mistakes=[
                Mistake(
                    lambda torches, mean: mean / torches, "That is until the first one goes out."
                ),
                Mistake(lambda torches, mean: mean * torches, "They all burn at the same time."),
            ],
            worked="While $k$ burn, their rates add to $k/\\mu$, so that stage lasts $\\mu/k$ on "
            "average. The survivors are as good as new. Add up: $\\mu(1 + \\frac12 + \\cdots + "
            "\\frac1n)$, as for the coupon collector.",
            code="sum(mine.mean / k for k in range(1, mine.torches + 1))",
        ),
        Problem(
            name="sword_and_shield",
            question="A loot box holds the sword with a chance of {sword}%, the shield with "
            "{shield}%, and otherwise junk. It never holds both. What is the mean number of boxes "
            "until you have both?",
            given=OwnNumbers(sword=range(2, 10), shield=range(10, 21)),
            hint="First wait for either. What is left to wait for depends on which one came.",
            answer=lambda sword, shield: 100 / sword + 100 / shield - 100 / (sword + shield),
            mistakes=[
                Mistake(
                    lambda sword, shield: 100 / sword + 100 / shield,
                    "While you wait for one, the other may turn up.",
                ),
            ],
            worked="The first prize takes $1/(a+b)$ boxes. It is the sword with the chance "
            "$a/(a+b)$, which leaves a wait of $1/b$; and otherwise a wait of $1/a$ is left.",
            code="""
                a, b = mine.sword / 100, mine.shield / 100
                1 / (a + b) + a / (a + b) / b + b / (a + b) / a
            """,
        ),
    ],
)
