"""Numbers in words: spelling them, reading them back, and those that learners confuse."""

import functools
import re

LARGEST = 999
_UNITS = "zéro un deux trois quatre cinq six sept huit neuf dix onze douze treize quatorze quinze seize"
_SMALL = [*_UNITS.split(), "dix-sept", "dix-huit", "dix-neuf"]
_TENS = {2: "vingt", 3: "trente", 4: "quarante", 5: "cinquante", 6: "soixante", 8: "quatre-vingt"}
_REGIONAL_TENS = {"septante": 70, "huitante": 80, "octante": 80, "nonante": 90}
_ENGLISH_SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
    " seventeen eighteen nineteen"
)
_ENGLISH_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_ALIKE = (
    *((2, 10, 12), (3, 13, 30), (4, 14, 40, 80), (5, 15, 50), (6, 16, 60, 70)),
    *((4, 5), (6, 7), (6, 10), (7, 8, 9), (11, 12), (13, 16)),
)


def spell(value: int, gender: str = "m") -> str:
    """In the traditional spelling of school books: `spell(21, "f")` is « vingt et une »."""
    if value > LARGEST:
        return str(value)
    if value < 20:
        return "une" if (value, gender) == (1, "f") else _SMALL[value]
    if value < 100:
        # Seventy and ninety count on from sixty and eighty.
        tens = value // 10 if value < 60 else 6 if value < 80 else 8
        if not (rest := value - 10 * tens):
            return "quatre-vingts" if value == 80 else _TENS[tens]
        return _TENS[tens] + (" et " if rest % 10 == 1 and value < 80 else "-") + spell(rest, gender)
    hundreds, rest = divmod(value, 100)
    start = "cent" if hundreds == 1 else f"{_SMALL[hundreds]} cent{'' if rest else 's'}"
    return f"{start} {spell(rest, gender)}" if rest else start


def spell_in_english(value: int) -> str:
    """Up to 99, which is as far as a word list's meanings need."""
    if value < 20:
        return _ENGLISH_SMALL.split()[value]
    return _ENGLISH_TENS.split()[value // 10 - 2] + (f"-{spell_in_english(value % 10)}" if value % 10 else "")


def split(value: int) -> list[int]:
    """The values of a number's words: 97 is 4, 20, 10 and 7."""
    words = (word.removesuffix("s") if word in ("vingts", "cents") else word for word in _words(spell(value)))
    return [spellings()[word,] for word in words if (word,) in spellings()]


@functools.cache
def spellings() -> dict[tuple[str, ...], int]:
    """The value of every right way to write a number, Belgium's and Switzerland's included."""
    found = {_words(spell(value, gender)): value for value in range(LARGEST + 1) for gender in "mf"}
    for tens, value in _REGIONAL_TENS.items():
        found |= {(tens,): value, (tens, "et", "un"): value + 1, (tens, "et", "une"): value + 1}
        found |= {(tens, _SMALL[unit]): value + unit for unit in range(2, 10)}
    return found


def confused_with(value: int) -> list[int]:
    """Numbers that look or sound like this one, or are its neighbours. All take the plural."""
    alike = {other for group in _ALIKE if value in group for other in group}
    near = alike or {value - 20, value - 10, value + 1, value + 2, value + 10}
    return sorted(other for other in near if other > 1 and other != value)


def _words(spelt: str) -> tuple[str, ...]:
    return tuple(re.split("[ -]", spelt))
