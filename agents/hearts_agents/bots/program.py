"""A program in any language as a bot. docs/train/programs.md has the protocol."""

import json
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from hearts_agents.bots.process import Process, ProgramError
from hearts_env import View
from hearts_env.checks import short_repr

PROGRAM_PREFIX = "exec:"
PROTOCOL_VERSION = 1


class ProgramBot:
    """One of a program's players. They share a process, which starts when a card is first wanted."""

    def __init__(self, process: Process, player: int = 0) -> None:
        self.process, self._player = process, player
        self._seed: int | None = None  # of a reset that the program has yet to hear of

    @staticmethod
    def of(command: str) -> "ProgramBot":
        return ProgramBot(Process(command, greeting=_line(type="hello", version=PROTOCOL_VERSION)))

    def reset(self, seed: int) -> None:
        self._seed = seed

    def act(self, view: View) -> Any:
        return next(answers([self], [view]))

    def close(self) -> None:
        self.process.close()

    def request(self, view: View) -> bytes:
        seed, self._seed = self._seed, None
        reset = b"" if seed is None else _line(type="reset", player=self._player, seed=seed)
        return reset + _line(type="act", player=self._player, view=view.to_dict())


def answers(players: Sequence[ProgramBot], views: Iterable[View]) -> Iterator[Any]:
    """Yield what each of one program's players gives as its card."""
    requests = [player.request(view) for player, view in zip(players, views, strict=True)]
    for line in players[0].process.exchange(requests):
        try:
            card = json.loads(line)["card"]
        except (ValueError, RecursionError, TypeError, KeyError):
            players[0].close()
            text = short_repr(line.decode(errors="replace").strip())
            raise ProgramError(f'answered {text}, which is not {{"card": id}},') from None
        yield card


def _line(**message: Any) -> bytes:
    from pydantic_core import to_json  # slow to import, but it writes a view several times as fast as json

    return to_json(message) + b"\n"
