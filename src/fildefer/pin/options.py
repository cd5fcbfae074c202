"""The options of a match of PIN."""

from dataclasses import asdict, dataclass

from fildefer.fields import Field
from fildefer.game import Json
from fildefer.pin.thread import PLANT_RULES

MAX_ROUNDS = 20


@dataclass(frozen=True)
class PinOptions:
    rounds: int
    challenge: bool
    plant: str

    @classmethod
    def from_field(cls, data: Field) -> "PinOptions":
        """Checked options, with the defaults filled in."""
        data.only(("rounds", "challenge", "plant"), "unknown_option")
        rounds = data.get("rounds", 2).integer(2, MAX_ROUNDS)
        if rounds % 2:
            raise data["rounds"].refuse("odd_rounds", value=rounds)
        return cls(
            rounds=rounds,
            challenge=data.get("challenge", False).choice((False, True)),
            plant=data.get("plant", "anywhere").choice(PLANT_RULES),
        )

    def to_data(self) -> Json:
        """The options as a record holds them."""
        return asdict(self)
