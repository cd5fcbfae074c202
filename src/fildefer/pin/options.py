"""The options of a match of PIN."""

from dataclasses import asdict, dataclass

from fildefer.core.fields import Field
from fildefer.core.game import Json, without_defaults
from fildefer.pin.thread import PLANT_RULES

MAX_ROUNDS = 20
# Left out of records while at this default, so that a release without it still reads such a game.
_LATER_OPTIONS: Json = {"placing": "turns"}


@dataclass(frozen=True)
class PinOptions:
    rounds: int
    challenge: bool
    plant: str
    placing: str = "turns"

    @classmethod
    def from_field(cls, data: Field) -> "PinOptions":
        """Checked options, with the defaults filled in."""
        data.only(tuple(cls.__dataclass_fields__), "unknown_option")
        rounds = data.get("rounds", 2).integer(2, MAX_ROUNDS)
        if rounds % 2:
            raise data["rounds"].refuse("odd_rounds", value=rounds)
        return cls(
            rounds=rounds,
            challenge=data.get("challenge", False).choice((False, True)),
            plant=data.get("plant", "anywhere").choice(PLANT_RULES),
            placing=data.get("placing", "turns").choice(("turns", "dealt")),
        )

    def in_full(self) -> Json:
        """Every option, even those that a record leaves out."""
        return asdict(self)

    def to_data(self) -> Json:
        """The options as a record holds them."""
        return without_defaults(self.in_full(), _LATER_OPTIONS)
