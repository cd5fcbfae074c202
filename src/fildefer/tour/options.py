"""The options of a game of La Tour Majestueuse."""

from dataclasses import dataclass

from fildefer.fields import Field
from fildefer.game import Json

MAX_START_RIVETS = 20


@dataclass(frozen=True)
class TourOptions:
    sabotage: str
    spare_dice: bool
    start_rivets: tuple[int, ...]

    @classmethod
    def from_field(cls, data: Field, players: int) -> "TourOptions":
        """Checked options, with the defaults filled in."""
        data.only(("sabotage", "spare_dice", "start_rivets"), "unknown_option")
        rivets = data.get("start_rivets", [0] * players).items(players, players)
        return cls(
            sabotage=data.get("sabotage", "extra").choice(("extra", "instead")),
            spare_dice=data.get("spare_dice", False).choice((False, True)),
            start_rivets=tuple(count.integer(0, MAX_START_RIVETS) for count in rivets),
        )

    def to_data(self) -> Json:
        """The options as a record holds them."""
        return {
            "sabotage": self.sabotage,
            "spare_dice": self.spare_dice,
            "start_rivets": list(self.start_rivets),
        }
