"""Weather, soil and plague. Each has an optional mechanic, which the default rules leave off."""

import numpy as np

from gamelib.core.luck import Count, Luck
from gamelib.hammurabi.rules import Rules


def weather(year: int, rules: Rules, luck: Luck) -> Count:
    """Bushels an acre: a fresh draw, or by chance last year's again."""
    fresh = luck.integer(*rules.harvest, "harvest", year)
    if year == 1 or not rules.weather_repeat_percent:
        return fresh
    repeats = luck.chance(rules.weather_repeat_percent, "same weather", year)
    return np.where(repeats, weather(year - 1, rules, luck), fresh)


def farm(
    plant: Count, harvest: Count, acres: Count, soil: Count, rules: Rules
) -> tuple[Count, Count]:
    """The bushels reaped, and next year's fertility.

    Planted land wears the soil and fallow land rests it, so planting half keeps it as it is.
    """
    if not rules.soil_wear_percent:
        return plant * harvest, soil
    fallow = acres - plant
    change = rules.soil_wear_percent * (fallow - plant) // np.maximum(acres, 1)
    return plant * harvest * soil // 100, np.clip(soil + change, 0, 100)


def plague_percent(people: Count, rules: Rules) -> Count:
    """The chance of plague, which may grow with each person beyond the city's first size."""
    if not rules.crowding_percent:
        return rules.plague_percent
    extra_people = np.maximum(people - rules.people, 0)
    return rules.plague_percent + rules.crowding_percent * extra_people / 100
