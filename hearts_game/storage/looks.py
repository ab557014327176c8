"""How deeply the coach has looked at each decision for which the player asked for a deeper look."""

from typing import Annotated, Self

from pydantic import Field

from hearts_game.storage.documents import Document

MOST_LOOKS = 1000  # an older one lives on in its game's verdicts


class Looks(Document):
    VERSION = 1

    # By a digest of what the seat knew, the oldest first.
    depths: dict[str, Annotated[int, Field(ge=1, le=100)]] = Field(default_factory=dict)

    def with_look(self, decision: str, depth: int) -> Self:
        depths = self.depths | {decision: max(depth, self.depths.get(decision, 1))}
        return self.model_copy(update={"depths": dict([*depths.items()][-MOST_LOOKS:])})
