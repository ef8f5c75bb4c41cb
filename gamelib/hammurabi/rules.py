"""Every number in Hammurabi. Reading this file reveals the hidden ones."""

from typing import Literal

from gamelib.core.rules import BaseRules, rule


class Rules(BaseRules):
    """The city and its economy. Grain is in bushels, land in acres."""

    years: int = rule(10, "length of a reign", 1, 200, slider=(1, 30))
    people: int = rule(100, "people at the start", 1, 10**6, slider=(10, 300))
    grain: int = rule(2800, "bushels in store at the start", 0, 10**9, slider=(0, 10_000))
    acres: int = rule(1000, "land at the start", 0, 10**9, slider=(0, 3000))

    price: tuple[int, int] = rule(
        (17, 26), "bushels for an acre, drawn each year", 1, 1000, hidden=True, slider=(1, 50)
    )
    harvest: tuple[int, int] = rule(
        (1, 6), "bushels from an acre, drawn each year", 0, 100, hidden=True, slider=(0, 10)
    )
    bushels_per_person: int = rule(
        20, "one person's food for a year", 1, 200, hidden=True, slider=(5, 40)
    )
    acres_per_person: int = rule(
        10, "the most that one person can plant", 1, 100, hidden=True, slider=(1, 30)
    )
    acres_per_bushel: int = rule(
        2, "what one bushel of seed sows", 1, 100, hidden=True, slider=(1, 10)
    )
    rats_percent: int = rule(7, "the most of the store that rats eat", 0, 100, hidden=True)
    plague_percent: int = rule(15, "chance of plague in a year", 0, 100, hidden=True)
    plague_toll_percent: int = rule(50, "how many a plague kills", 0, 100, hidden=True)
    deposed_above_percent: int = rule(
        45, "starving more than this in one year ends the reign", 0, 100, hidden=True
    )

    max_arrivals: int = rule(
        50, "the most newcomers in a year", 0, 10_000, hidden=True, slider=(0, 100)
    )
    arrivals_base: int = rule(1, "newcomers whatever the year was like", 0, 100, hidden=True)
    arrivals_per_starved: int = rule(
        300, "pull on newcomers of each place left by hunger", 0, 10_000, hidden=True
    )
    arrivals_harvest: int = rule(
        5, "each bushel in store pulls by this, less the harvest", 0, 100, hidden=True
    )
    arrivals_divisor: int = rule(600, "pull needed for one newcomer", 1, 100_000, hidden=True)

    weather_repeat_percent: int = rule(0, "chance that last year's weather comes again", 0, 100)
    soil_wear_percent: int = rule(
        0, "fertility lost in a year by planting all the land", 0, 100, slider=(0, 20)
    )
    crowding_percent: int = rule(0, "added chance of plague for each 100 extra people", 0, 100)

    grading: Literal["both", "either"] = rule(
        "both", "faults that lower a grade: hunger, lack of land", hidden=True
    )
    bad_starved_percent: int = rule(33, "bad: mean hunger above this", 0, 100, hidden=True)
    bad_acres: int = rule(7, "bad: acres a person below this", 0, 100, hidden=True)
    satisfactory_starved_percent: int = rule(
        10, "satisfactory: mean hunger above this", 0, 100, hidden=True
    )
    satisfactory_acres: int = rule(
        9, "satisfactory: acres a person below this", 0, 100, hidden=True
    )
    good_starved_percent: int = rule(3, "good: mean hunger above this", 0, 100, hidden=True)
    good_acres: int = rule(10, "good: acres a person below this", 0, 100, hidden=True)
