"""Who is in the class, under what name, and on which device or card."""

import hmac
import random
import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from typing import Literal

from fildefer.classrooms.classroom import MAX_PUPILS, Claim, Classroom, Games, Loss, Pupil, Settings
from fildefer.core.errors import Refusal
from fildefer.french.practice import StepOrNone
from fildefer.tables.keys import hash_token, new_token
from fildefer.tables.seating import clean_name

# How many moves people have made, by table id and seat.
MovesBySeat = Mapping[tuple[str | None, int], int]

MAX_CLAIMS = 40
# Removed pupils and duplicates included.
MAX_REMEMBERED = 3 * MAX_PUPILS
_LOST_TOKENS = 100
_CLAIM_NUMBERS = range(10, 100)


def join(room: Classroom, token_hash: str, name: str) -> Classroom:
    """A device that has joined already stays the same pupil, so a request can be sent twice."""
    if room.holder_of(token_hash) is None:
        _check_is_free(room, token_hash)
        if room.settings.is_locked:
            raise Refusal("class_locked")
        room = _add_pupil(withdraw_claim(room, token_hash), token_hash)
    pupil = room.member_with(token_hash)
    if not clean_name(name) or pupil.named_by:
        return room
    if not room.settings.allows_names:
        raise Refusal("aliases_only")
    return _set_name(room, pupil, name, "pupil")


def _add_pupil(room: Classroom, token_hash: str) -> Classroom:
    if len(room.pupils) >= MAX_REMEMBERED:
        # The last to have joined go first: a pupil removed by mistake is older than a crowd of strangers.
        removed = (each.id for each in room.pupils.values() if not room.member(each.id))
        forgotten = room.ids_of(room.pupil(last)) if (last := max(removed, default=-1)) >= 0 else []
        room = replace(room, pupils={key: each for key, each in room.pupils.items() if key not in forgotten})
    _check_has_room(room, len(room.pupils) < MAX_REMEMBERED)
    alias = new_alias([name for pupil in room.pupils.values() for name in (pupil.alias, pupil.name)])
    return replace(room.with_pupil(Pupil(room.next_pupil, alias, token_hash)), next_pupil=room.next_pupil + 1)


def _check_has_room(room: Classroom, can_remember: bool = True) -> None:
    if len(room.members) >= MAX_PUPILS or not can_remember:
        raise Refusal("class_full", limit=MAX_PUPILS)


def add_names(room: Classroom, names: Iterable[str]) -> Classroom:
    """Add a pupil, with no device yet, for each name that the class lacks. So a retry adds nobody."""
    for name in map(clean_name, names):
        if plain(name) and not is_taken(room, name):
            room = _add_pupil(room, hash_token(new_token()))
            room = _set_name(room, room.pupils[room.next_pupil - 1], name, "teacher")
    return room


def is_taken(room: Classroom, name: str, but_for: int | None = None) -> bool:
    """Whether a pupil, even a removed one, has this name or alias."""
    own = () if but_for is None else room.ids_of(room.pupil(but_for))
    others = (other for other in room.pupils.values() if other.id not in own)
    return any(plain(name) in (plain(other.name), plain(other.alias)) for other in others)


def set_practice(room: Classroom, number: int, step: StepOrNone | None) -> Classroom:
    """Give a pupil a step of their own or, with None, the class's again."""
    return room.with_pupil(room.pupil(number), practice=step)


def rename(room: Classroom, number: int, name: str) -> Classroom:
    """The teacher's choice, which the pupil cannot undo. An empty name brings the alias back."""
    return _set_name(room, room.pupil(number), name, "teacher")


def _set_name(room: Classroom, pupil: Pupil, typed: str, by: Literal["pupil", "teacher"]) -> Classroom:
    name = clean_name(typed)
    if not plain(name):
        name = ""
    if name and is_taken(room, name, but_for=pupil.id):
        raise Refusal("name_taken", name=name)
    return room.with_pupil(pupil, typed_name=name, named_by=by)


def plain(name: str) -> str:
    """A name as the eye compares it: without case, spaces or characters that do not show."""
    folded = unicodedata.normalize("NFKC", name).casefold()
    return "".join(character for character in folded if unicodedata.category(character)[0] not in "CZ")


def set_removed(room: Classroom, number: int, is_removed: bool) -> Classroom:
    if room.pupil(number).is_removed and not is_removed:
        _check_has_room(room)
    return room.with_pupil(room.pupil(number), is_removed=is_removed)


def merge(room: Classroom, duplicate: int, kept: int, moves: MovesBySeat) -> Classroom:
    """Make two pupils one, who has the work, the devices and the cards of both."""
    if room.pupil(duplicate) == room.pupil(kept):
        return room
    room = room.with_pupil(room.pupil(duplicate), merged_into=room.pupil(kept).id, is_removed=False)
    return _mark_less_played(set_removed(room, kept, False), kept, moves)


def _mark_less_played(room: Classroom, kept: int, moves: MovesBySeat) -> Classroom:
    """A merge can leave a pupil two seats in one activity. The one with fewer moves gives way."""
    ids = room.ids_of(room.pupil(kept))

    def mark(games: Games) -> Games:
        played = {
            place: moves.get((group.table_id, seat), 0)
            for group in games.groups
            for seat, place in enumerate(group.places)
            if place is not None and place in ids
        }
        behind = (place for place, count in played.items() if count < max(played.values()))
        others = (other for other in games.less_played if other not in ids)
        return replace(games, less_played=(*others, *behind))

    current = mark(room.current) if isinstance(room.current, Games) else room.current
    homework = tuple(replace(task, games=task.games and mark(task.games)) for task in room.homework)
    return replace(room, current=current, homework=homework)


def split(room: Classroom, duplicate: int) -> Classroom:
    """Undo a merge. Each has what they did before it; what was done since may stay with the one kept."""
    if room.pupil(duplicate).id == duplicate:
        return room
    _check_has_room(room)
    pupil = room.pupils[duplicate]
    is_name_free = all(plain(other.name) != plain(pupil.name) for other in room.members)
    return room.with_pupil(pupil, merged_into=None, typed_name=pupil.typed_name if is_name_free else "")


def set_settings(room: Classroom, settings: Settings) -> Classroom:
    """Going back to aliases erases the names that pupils typed."""
    for pupil in room.pupils.values():
        if pupil.named_by == "pupil" and not settings.allows_names:
            room = room.with_pupil(pupil, typed_name="", named_by=None)
    return replace(room, settings=settings)


def claim(room: Classroom, token_hash: str) -> Classroom:
    """Give the device a number to show the teacher. Asking again keeps the number."""
    if any(waiting.token_hash == token_hash for waiting in room.claims):
        return room
    _check_is_free(room, token_hash)
    if any(token_hash in pupil.card_hashes for pupil in room.pupils.values()):
        raise Refusal("already_in_class")  # A card's token cannot be given to another pupil.
    shown = {waiting.number for waiting in room.claims}
    number = random.choice([number for number in _CLAIM_NUMBERS if number not in shown])
    return replace(room, claims=(*room.claims, Claim(number, token_hash))[-MAX_CLAIMS:])


def withdraw_claim(room: Classroom, token_hash: str) -> Classroom:
    return replace(room, claims=tuple(other for other in room.claims if other.token_hash != token_hash))


def claimant(room: Classroom, number: int) -> str:
    """The token hash of the device that shows this number."""
    device = next((waiting.token_hash for waiting in room.claims if waiting.number == number), None)
    if device is None:
        raise Refusal("no_such_claim")
    return device


def grant_claim(room: Classroom, device: str, pupil_id: int | None, moves: MovesBySeat) -> Classroom:
    """Make the device that pupil's, or with None a new pupil's. The pupil's old device loses the place.

    If the device had joined as someone else, that one is a duplicate, and is merged into the pupil.
    """
    room = withdraw_claim(room, device)
    earlier = room.holder_of(device)
    if pupil_id is None:
        if earlier and earlier.is_removed:
            room = _drop_devices(room, earlier)
        return room if room.holder_of(device) else _add_pupil(room, device)
    pupil = room.pupil(pupil_id)
    if isinstance(room.current, Games):
        room = room.with_games(replaced=tuple(other for other in room.current.replaced if other != pupil.id))
    if earlier == pupil:
        return set_removed(room, pupil.id, False)
    room = _drop_devices(room, pupil)
    if earlier:
        return merge(room, earlier.id, pupil.id, moves)
    return set_removed(room.with_pupil(room.pupils[pupil.id], token_hash=device), pupil.id, False)


def _drop_devices(room: Classroom, pupil: Pupil) -> Classroom:
    for each in [room.pupils[number] for number in room.ids_of(pupil)]:
        room = note_loss(room, [each.token_hash], "place_moved")
        room = room.with_pupil(each, token_hash=hash_token(new_token()))
    return room


def note_loss(room: Classroom, token_hashes: Iterable[str], loss: Loss) -> Classroom:
    """Remember why these tokens have stopped working."""
    lost = room.lost_tokens | dict.fromkeys(token_hashes, loss)
    return replace(room, lost_tokens=dict(list(lost.items())[-_LOST_TOKENS:]))


def _check_is_free(room: Classroom, token_hash: str) -> None:
    """A replaced card's token is also on every other device that used the card, so it must stay dead."""
    if token_hash == room.teacher_hash:
        raise Refusal("already_in_class")
    if room.lost_tokens.get(token_hash) == "card_replaced":
        raise Refusal("card_replaced")


# Cards: a private code that makes any device a pupil's. A code is worked out from the teacher's token,
# which the server does not store. So the teacher can print the same cards again, though the database holds
# no code. Under a new link they get new codes, beside the old.


# Crockford's base 32, which has no letter that looks like a digit. Twelve signs make 60 bits.
_SIGNS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_LOOKALIKES = str.maketrans("OIL", "011")
_LENGTH = 12
MAX_CARDS_A_PUPIL = 10


def derive_card_code(pupil: Pupil, teacher_token: str) -> str:
    """The code on the pupil's present card."""
    digest = hmac.digest(teacher_token.encode(), f"card {pupil.id} {pupil.replaced_cards}".encode(), "sha256")
    return "".join(_SIGNS[byte % len(_SIGNS)] for byte in digest[:_LENGTH])


def issue_cards(room: Classroom, pupils: Iterable[Pupil], teacher_token: str) -> Classroom:
    """Make these pupils' present cards work. The first cards close the door: a code is then not enough."""
    had_cards = room.has_cards
    for pupil in pupils:
        card = hash_token(_token_for(room, derive_card_code(pupil, teacher_token)))
        if card not in pupil.card_hashes:
            room = room.with_pupil(pupil, card_hashes=(*pupil.card_hashes, card)[-MAX_CARDS_A_PUPIL:])
    if room.has_cards and not had_cards:
        return replace(room, settings=replace(room.settings, is_locked=True))
    return room


def replace_card(room: Classroom, number: int, teacher_token: str) -> Classroom:
    """Give a pupil a new card. The old ones stop working, and so does every device that used them."""
    pupil, settings = room.pupil(number), room.settings
    for each in [room.pupils[key] for key in room.ids_of(pupil)]:
        room = note_loss(room, each.card_hashes, "card_replaced")
        room = room.with_pupil(each, card_hashes=(), replaced_cards=each.replaced_cards + 1)
    return replace(issue_cards(room, [room.pupils[pupil.id]], teacher_token), settings=settings)


def redeem_card(room: Classroom, typed: str) -> str:
    """The token for a code as someone typed it: in any case, with any spaces or dashes, or O for 0."""
    code = re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", typed)).upper().translate(_LOOKALIKES)
    token = _token_for(room, code)
    if not any(hash_token(token) in pupil.card_hashes for pupil in room.pupils.values()):
        raise Refusal("card_replaced" if hash_token(token) in room.lost_tokens else "wrong_card")
    return token


def _token_for(room: Classroom, code: str) -> str:
    """Salted, so that a code can be tried only by asking the server."""
    return hmac.digest(room.card_salt.encode(), code.encode(), "sha256").hex()[:48]


# Aliases, such as « Loutre curieuse ». No noun is a playground insult, and no adjective speaks of looks or
# colour. No noun starts with a vowel or an h, before which a sentence that holds a name would have to elide.


MASCULINE = (
    *("Flamant", "Cèdre", "Chamois", "Colibri", "Cygne", "Dauphin", "Dragon", "Goéland", "Guépard", "Jaguar"),
    *("Koala", "Léopard", "Lion", "Loup", "Lynx", "Nuage", "Pélican", "Phénix", "Piano", "Puma", "Renard"),
    *("Saphir", "Sapin", "Soleil", "Tigre", "Toucan", "Voilier", "Violon"),
)
FEMININE = (
    *("Boussole", "Cascade", "Cigale", "Cigogne", "Colombe", "Comète", "Forêt", "Fusée", "Galaxie"),
    *("Guitare", "Lanterne", "Libellule", "Loutre", "Lumière", "Mésange", "Mouette", "Prairie", "Rivière"),
    *("Tornade", "Tulipe", "Source", "Chanson"),
)
# Masculine, then feminine.
ADJECTIVES = (
    *(("agile", "agile"), ("aimable", "aimable"), ("calme", "calme"), ("fidèle", "fidèle")),
    *(("habile", "habile"), ("magique", "magique"), ("rapide", "rapide"), ("sage", "sage")),
    *(("joyeux", "joyeuse"), ("curieux", "curieuse"), ("courageux", "courageuse"), ("créatif", "créative")),
    *(("inventif", "inventive"), ("patient", "patiente"), ("brillant", "brillante"), ("loyal", "loyale")),
    *(("souriant", "souriante"), ("vaillant", "vaillante"), ("génial", "géniale"), ("rusé", "rusée")),
)


def aliases_of(noun: str) -> list[str]:
    return [f"{noun} {forms[noun in FEMININE]}" for forms in ADJECTIVES]


def new_alias(taken: Collection[str]) -> str:
    """A noun serves twice only once all have served, so that pupils can call each other by one word."""
    uses = Counter(alias.split()[0] for alias in taken)
    nouns = MASCULINE + FEMININE
    fewest = min(uses[noun] for noun in nouns)
    noun = random.choice([noun for noun in nouns if uses[noun] == fewest])
    return random.choice([alias for alias in aliases_of(noun) if alias not in taken])
