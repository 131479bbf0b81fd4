"""What a policy says about a position."""

from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

Move_co = TypeVar("Move_co", covariant=True)


@dataclass(frozen=True)
class Answer(Generic[Move_co]):
    """A policy's move, with what it found and what that cost."""

    move: Move_co | None
    """The piles after the move, or `(row, col)`. None where the game is over."""
    value: float | None
    """For the player to move: +1, 0 or −1; a fraction for an estimate; None for `random`."""
    exact: bool
    """Whether `value` is proved."""
    policy: str
    """The policy that really answered, so never `auto`."""
    nodes: int
    """The positions visited, the root included."""
    seconds: float = field(default=0.0, compare=False)

    def as_dict(self) -> dict[str, Any]:
        """The keys of a map reply on the wire, ready for JSON."""
        return {
            "move": list(self.move) if isinstance(self.move, tuple) else self.move,
            "value": self.value,
            "exact": self.exact,
            "policy": self.policy,
            "nodes": self.nodes,
        }
