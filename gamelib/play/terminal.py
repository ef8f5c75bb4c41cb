"""Playing any game in a terminal. A game subclasses `Terminal` to ask in its own way."""

import sys
from functools import cached_property
from pathlib import Path
from textwrap import fill
from typing import TYPE_CHECKING, Any, Generic

from gamelib.base.errors import BadFile, IllegalMove
from gamelib.core.kind import Kind, S
from gamelib.play.game import Events, Game
from gamelib.play.session import Session, describe
from gamelib.storage.profiles import Profile

if TYPE_CHECKING:
    from prompt_toolkit import PromptSession


class Interrupted(Exception):
    """A command was carried out in the middle of asking for a move, so the asking starts again."""


class Terminal(Generic[S]):
    """Shows the screen, asks for a move, and repeats. EOFError, from anywhere, means quit."""

    commands_help = "At any prompt: help, rules, reveal, undo, save FILE, quit."

    def __init__(self, game: Game[S], profile: Profile) -> None:
        self.game = game
        self.session = Session(game, profile, self._warn, follows=False)

    @classmethod
    def new_game(
        cls, kind: Kind[S], seed: int | None, rules: Any, players: list[str], file: Path | None
    ) -> Game[S]:
        """The game that the command line asks for. Override to take `--players` or `--file`."""
        if players or file:
            raise ValueError(f"{kind.title} takes no {'--players' if players else '--file'}.")
        return Game(kind, seed=seed, rules=rules)

    def run(self) -> None:
        self.say(f"{self.game.kind.title}, played by {self.session.profile.name}.")
        self.say(self.commands_help)
        try:
            self._offer_to_resume()
            self.play()
        except (EOFError, KeyboardInterrupt):
            if self.game.can_undo and not self.game.over and self.session.saved:
                self.say("\nYour game is saved. Start it the same way to go on.")
        finally:
            self.session.close()

    def play(self) -> None:
        self.show(Events())
        while not self.finished():
            try:
                self.show(self.game.play(self.ask_move()))
            except IllegalMove as refusal:
                self.say(str(refusal))
            except Interrupted:
                continue

    def finished(self) -> bool:
        return self.game.over

    def show(self, events: Events) -> None:
        if events:
            self.say(str(events))
        self.say(f"\n{self.game}\n")

    def ask_move(self) -> object:
        return self.ask("> ")

    def ask(self, question: str) -> str:
        """An answer that is not empty, and not a command."""
        while not (answer := self.read_line(question).strip()):
            pass
        word, _, rest = answer.partition(" ")
        try:
            is_command = self.command(word.lower(), rest.strip())
        except (OSError, ValueError) as error:
            self.say(str(error))
            is_command = True
        if is_command:
            raise Interrupted
        return answer

    def command(self, word: str, rest: str) -> bool:
        """Carry out `word` if it is a command, and say whether it was. Override to add more."""
        match word:
            case "quit" | "exit" | "q":
                raise EOFError
            case "help" | "?":
                lines = f"{self.game.kind.how_to_play}\n{self.commands_help}".splitlines()
                self.say("\n".join(fill(line, 78) for line in lines))
            case "rules" | "reveal":
                table = self.game.reveal() if word == "reveal" else self.game.rules.table()
                self.say(table[["value", "meaning"]].to_string())
            case "undo":
                self.game.undo()
                self.show(Events())
            case "save":
                self.say(f"Saved to {self.game.save(self.new_file(rest))}.")
            case _:
                return False
        return True

    def new_file(self, typed: str) -> Path:
        """The file that a command names, once the player has agreed to replace one that exists."""
        if not typed:
            raise ValueError("Name the file too, as in: save my-game.json")
        path = Path(typed.strip("\"'")).expanduser()
        if path.is_file() and not self.confirm(f"{path} exists. Replace it?"):
            raise ValueError("Nothing was written.")
        return path

    def confirm(self, question: str) -> bool:
        while True:
            answer = self.read_line(f"{question} [y/n] ").strip().lower()
            if answer in ("quit", "exit", "q"):
                raise EOFError
            if answer in ("y", "yes", "resume", "n", "no", "new"):
                return not answer.startswith("n")

    def read_line(self, question: str) -> str:
        if sys.stdin.isatty() and sys.stdout.isatty():
            return self._prompts.prompt(question)
        return input(question).lstrip("\ufeff")

    def say(self, text: str) -> None:
        print(text)

    def _warn(self, text: str) -> None:
        self.say(f"Warning: {text}" if text else "This game is being saved again.")

    @cached_property
    def _prompts(self) -> "PromptSession[str]":
        from prompt_toolkit import PromptSession

        return PromptSession()

    def _offer_to_resume(self) -> None:
        saved = self.session.offer()
        if saved is None:
            return
        self.say(f"You have an unfinished game ({describe(saved.save)}).")
        if not self.confirm("Resume it? If not, you begin anew and it is kept."):
            self.say(f'To go back to it: gamelib play {saved.save.game} --load "{saved.path}"')
            return
        try:
            self.session.resume(saved)
        except BadFile as error:
            self.say(f"It cannot be opened, so a new game begins. {error}")
