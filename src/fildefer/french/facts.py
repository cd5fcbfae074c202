"""What is true of a move, in the terms that sentences are checked against. Each game describes its own."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property

_MOST_SEATS = 8


@dataclass(frozen=True, eq=False)
class Thing:
    """Something that a noun can name, or several that are all alike."""

    kinds: str
    """The senses of the nouns that name it."""
    count: float = 1
    traits: Mapping[str, object] = field(default_factory=dict)
    """What adjectives are checked against. A set holds several right values. One left out is not known."""
    parts: "Things" = ()
    """What « de » or a possessive may join to it: a bar's squares, its owner."""
    place: "Thing | None" = None
    is_arguable: bool = False
    """Whether naming it is neither clearly right nor wrong."""

    @cached_property
    def senses(self) -> frozenset[str]:
        return frozenset(self.kinds.split())

    def list_places(self) -> "Iterator[Thing]":
        """Where it is: its hole, and then the board."""
        if self.place:
            yield from (self.place, *self.place.list_places())


Things = tuple[Thing, ...]
Namings = Sequence[Things]


@dataclass(frozen=True)
class Fact:
    """Something that happens. Each part lists the ways to tell it: as dice, or as their group."""

    acts: str
    """The senses of the verbs that tell it."""
    who: Namings
    what: Namings = ()
    """An empty way lets the verb stand with no object."""
    roles: Mapping[str, Namings] = field(default_factory=dict)
    """By the sense of a preposition."""
    is_news: bool = True
    """Whether saying this is an answer. Other facts may only be said beside one that is."""
    beside: str = ""
    """A role or a trait that the clause must give, or an act that its neighbour must tell."""


@dataclass(frozen=True)
class World:
    """All that an answer is checked against."""

    facts: Sequence[Fact]
    speaker: int
    actor: int
    """Whose move it is."""
    others: frozenset[int]
    """The seats that « tu », « il » and « elle » may mean."""
    things: Sequence[Things] = ()
    """What the move is about, for sentences that only describe it."""
    scenery: Sequence[Things] = ()
    """What else is on the table."""
    holdings: Sequence[Sequence[Things]] = ()
    """What each seat has, at each moment that an answer may speak of."""
    topic: str = "move"
    asked: frozenset[str] = frozenset()
    """The senses of the noun in the question."""
    unable: frozenset[str] = frozenset()
    """The acts that the rules did not allow."""
    goes_on: bool = False
    """Whether the turn goes on, as after a strike, so that an answer may speak of its rest."""


IT = Thing("it")
"""« Ça », and the « il » of « il reste »."""


@cache
def make_player(seat: int) -> Thing:
    """A seat, as a name, a pronoun or « mon adversaire » means it."""
    rivals = (Thing("player", traits={"seat": other}) for other in range(_MOST_SEATS) if other != seat)
    return Thing("player rival", traits={"seat": seat}, parts=tuple(rivals))


def name_player(seat: int) -> list[Things]:
    """The ways to name whoever acts for a seat."""
    return [(make_player(seat),), (Thing("team", parts=(make_player(seat),)),)]


def make_amount(kinds: str, count: float, is_arguable: bool = False) -> Things:
    """So many rivets, points or the like. If they are gained, they may be called extra."""
    return (Thing(kinds, count, {"extra": True}, is_arguable=is_arguable),)


@dataclass
class Told:
    """What is true of a turn, as a game sets it down. See `Fact` and `World`."""

    facts: list[Fact] = field(default_factory=list)
    things: list[Things] = field(default_factory=list)
    scenery: Sequence[Things] = ()
    target: int | None = None
    """The rival whom it is aimed at."""
    unable: frozenset[str] = frozenset()

    def tell(self, acts: str, who: Namings, what: Namings = (), beside: str = "", **roles: Namings) -> None:
        """A fact that answers the question."""
        self.facts.append(Fact(acts, who, what, roles, True, beside))

    def allow(self, acts: str, who: Namings, what: Namings = (), beside: str = "", **roles: Namings) -> None:
        """A fact that is true, but no answer by itself."""
        self.facts.append(Fact(acts, who, what, roles, False, beside))

    def deny(self, who: Namings, possible: Mapping[str, str]) -> None:
        """None of the `possible` acts, each on some kinds of thing, happened, except those set down."""
        facts = [fact for fact in self.facts if not fact.beside]
        for acts, kinds in possible.items():
            for act in acts.split():
                ways = (way for fact in facts if act in fact.acts.split() for way in fact.what)
                if left := set(kinds.split()).difference(*(thing.senses for way in ways for thing in way)):
                    self.allow(act, who, [(Thing(" ".join(left), 0),)])
