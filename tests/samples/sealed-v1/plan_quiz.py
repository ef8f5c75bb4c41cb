"""What quiz asks, with the answers. `gamelib editions` makes the students' copy."""

from fractions import Fraction

from gamelib.course import Function, Mistake, Number, Plan, Prediction, Written

PLAN = Plan(
    name="quiz",
    title="Quiz",
    sealed=True,  # if True, students get no answers, hints or verdicts
    predictions=[
        Prediction(
            name="five_heads",
            question="What is the chance of five heads in a row?",
            chance=True,
            truth=lambda: Fraction(1, 2) ** 5,
        ),
    ],
    exercises=[
        Number(
            name="a_head",
            question=r"A bent coin shows heads with a chance of $\frac{1}{n}$. "
            "What is the chance of at least one head in {tosses} tosses?",
            hint="Find the chance of no head at all.",
            given=lambda student: {
                "n": student.luck.integer(5, 12, "n"),
                "tosses": student.luck.integer(3, 8, "tosses"),
            },
            answer=lambda n, tosses: 1 - Fraction(n - 1, n) ** tosses,
            chance=True,
            mistakes=[
                Mistake(lambda n, tosses: Fraction(n - 1, n) ** tosses, "That is for no head."),
            ],
            points=2,
        ),
        Function(
            name="all_heads",
            question="Write all_heads(n): the chance that n tosses of a fair coin are all heads.",
            hint="Independent chances multiply.",
            solution=lambda n: 0.5**n,
            inputs=lambda luck: [(luck.integer(1, 20, "n", case),) for case in range(1)],
        ),
        Written(
            name="explain",
            question="A friend has tossed five heads in a row, and says that tails is now due. "
            "What do you tell them?",
            rubric="1: the tosses are independent. 1: so tails still has a chance of one half.",
            points=2,
        ),
    ],
)
