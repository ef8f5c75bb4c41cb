"""The adviser's words: the yearly report, the verdict, and the screen in characters."""

from textwrap import fill

from gamelib.hammurabi.state import Outcome, State, Year

HOW_TO_PLAY = """\
You rule a city for ten years. Each year, give four orders: acres to buy, acres to sell, \
bushels to feed your people, and acres to plant.
Grain pays for everything: land, food and seed. Each person can work only so much land.
Harvests, land prices, rats and plague are luck.
Starve too many in one year and you are deposed. Last to the end, and history grades you.
Nobody will tell you how much a person eats. Find out.
Typed, a move reads: buy 25 sell 0 feed 1200 plant 110"""

_GREETINGS = (
    "O Hammurabi, the tablets are dry and the counting is done.",
    "Great king, the river has risen and fallen once more.",
    "Shepherd of the people, your servant brings the year's accounts.",
    "Lord of the four quarters, hear what the scribes have written.",
)

_VERDICTS: dict[Outcome, str] = {
    "deposed": "The hungry have broken down the palace gate, and you have left by the kitchen. "
    "Your name is being chiselled off the walls.",
    "extinct": "Nobody is left to rule. Jackals sleep in the granary, and the sand is coming in.",
    "bad": "The city has risen against you. You will end your days in exile, herding another "
    "man's goats.",
    "satisfactory": "You held the city with an iron hand, and it still stands. Nobody is asking "
    "you to stay.",
    "good": "Quite well done. The city will remember you kindly, though a few families spit when "
    "they pass your statue.",
    "excellent": "The great statesmen could not have done better. Your laws will be cut in black "
    "stone, and read in four thousand years.",
}


def counted(number: int, one: str, many: str = "") -> str:
    return f"{number:,} {one if number == 1 else many or one + 's'}"


def heading(state: State) -> str:
    if state.outcome:
        return f"After {counted(len(state.history), 'year')}: {state.outcome}"
    return f"Year {state.year} of {state.rules.years}"


def news(year: Year) -> list[str]:
    """What befell the city in one year, a sentence at a time."""
    reaped = counted(year.reaped, "bushel")
    sentences = [
        f"{counted(year.starved, 'person', 'people')} starved." if year.starved else "",
        f"{counted(year.arrivals, 'newcomer')} came to the city." if year.arrivals else "",
        "Then plague swept the streets." if year.plague else "",
        f"We reaped {reaped}, at {year.harvest} an acre.",
        f"Rats ate {counted(year.rats, 'bushel')}." if year.rats else "The rats took nothing.",
    ]
    return [sentence for sentence in sentences if sentence]


def holdings(state: State) -> str:
    people, grain = counted(state.people, "person", "people"), counted(state.grain, "bushel")
    return f"You have {people}, {grain} of grain and {counted(state.acres, 'acre')}."


def report(state: State) -> list[str]:
    """What the adviser says at the start of a year, or at the end of the reign, in paragraphs."""
    if state.outcome:
        # A deposed ruler's last year stops before the people are counted again.
        left = [] if state.outcome == "deposed" else [holdings(state)]
        last_year = " ".join(["In the last year:", *news(state.history[-1]), *left])
        return [_VERDICTS[state.outcome], last_year, _reckoning(state)]
    market = f"{holdings(state)} Land trades at {counted(state.price, 'bushel')} an acre."
    if state.soil < 100:
        market += f" The tired soil gives {state.soil}% of what it could."
    if not state.history:
        return ["O Hammurabi, the city is yours, and it awaits your first orders.", market]
    greeting = _GREETINGS[state.year % len(_GREETINGS)]
    return [" ".join([greeting, *news(state.history[-1])]), market]


def _reckoning(state: State) -> str:
    hunger = f"In an average year, {state.starved_percent:.1f}% of your people starved."
    if state.outcome == "deposed" or not state.people:
        return hunger
    began = state.rules.acres / state.rules.people
    land = f"You leave {state.acres / state.people:.1f} acres a person, and began with {began:.1f}."
    return f"{hunger} {land}"


def screen(state: State) -> str:
    return "\n".join([heading(state), *(fill(paragraph, 78) for paragraph in report(state))])
