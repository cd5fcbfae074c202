"""From typed text to the words that it may hold, and the mistakes that show without parsing."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from fildefer.french import numbers
from fildefer.french.lexicon import ELIDED, Lexicon, Word, find_words, fold, key_of, tidy

COMMA, STOP = 1, 2
_CONTRACTIONS = {"du": ("de", "le"), "des": ("de", "les"), "au": ("à", "le"), "aux": ("à", "les")}
_ELIDING = ("je", "ne", "de", "que", "me", "te", "se", "le", "la")
_VOWEL = re.compile("[aeiou]|y$|hori")
_HOLE = re.compile("[a-z][1-9][0-9]?")
_KEY_ROWS = "azertyuiop qwertyuiop qsdfghjklm asdfghjkl wxcvbn zxcvbnm abcdefgh"
_NO_WORD = re.compile(r"^[b-df-hj-np-tv-xz]{4,}$|[b-df-hj-np-tv-xz]{6}|([a-z])\1\1")


class Remark(NamedTuple):
    """What was noticed in an answer. `code` ends a key `french.reason.…`, or is that of `DOUBT`."""

    code: str
    quoted: str = ""
    word: Word | None = None
    """The word to revise."""

    @property
    def is_mistake(self) -> bool:
        return self.code not in ("accent", "doubt")

    @property
    def is_falsehood(self) -> bool:
        return self.code in ("number", "meaning", "denial")


DOUBT = Remark("doubt")


class Token(NamedTuple):
    """A word as typed, in lower case, with the punctuation before it: 0, `COMMA` or `STOP`."""

    text: str
    pause: int = 0


class Edge(NamedTuple):
    """One way to read the text from some place up to `end`."""

    word: Word
    end: int
    remarks: tuple[Remark, ...] = ()


def tokenise(text: str) -> list[Token]:
    """Cut a text into words."""
    tokens: list[Token] = []
    text, last = tidy(text), 0
    for found in find_words(text):
        gap, word, last = text[last : found.start()], found[0], found.end()
        pause = STOP if re.search("[.!?;\n]", gap) else COMMA if re.search("[,:()–—]| -", gap) else 0
        # An apostrophe after a whole word closes a quotation.
        tokens.append(
            Token(word if word in (*ELIDED, "l'", "jusqu'", "puisqu'") else word.rstrip("'"), pause)
        )
    return tokens


class Reading:
    """Every word that may start at each place. « Du » is read as « de le », so it takes two places."""

    def __init__(self, typed: Sequence[Token], lexicon: Lexicon, names: Sequence[str]) -> None:
        self.lexicon = lexicon
        self.tokens: list[Token] = []
        self.typed: list[int] = []
        """For each place, the index of the typed word."""
        for index, token in enumerate(typed):
            first, *second = _CONTRACTIONS.get(token.text, (token.text,))
            self.tokens += [Token(first, token.pause), *map(Token, second)]
            self.typed += [index] * (1 + len(second))
        self._keys = [
            ELIDED.get(text, "puisque" if text == "puisqu'" else fold(text)) for text, _ in self.tokens
        ]
        self._spelt = [typed[index].text for index in self.typed]
        self.edges: list[dict[str, list[Edge]]] = [{} for _ in range(len(self.tokens) + 1)]
        """By place, and then by kind of word."""
        for at in range(len(self.tokens)):
            for edge in (*self._read_words(at), *self._read_number(at), *self._read_name(at, names)):
                self.edges[at].setdefault(edge.word.kind, []).append(edge)

    def pause(self, at: int) -> int:
        """The punctuation before a place. The text starts and ends with a stop."""
        return self.tokens[at].pause if 0 < at < len(self.tokens) else STOP

    def find_typed(self, at: int) -> str:
        """The word that was typed at a place: « du » for both its places."""
        return self._spelt[at] if at < len(self._spelt) else ""

    def list_edges(self, at: int) -> list[Edge]:
        return [edge for edges in self.edges[at].values() for edge in edges]

    def is_contracted(self, at: int) -> bool:
        """Whether this place is the article within « du », « des », « au » or « aux »."""
        return 0 < at < len(self.typed) and self.typed[at] == self.typed[at - 1]

    def _read_words(self, at: int) -> Iterator[Edge]:
        """Words and set phrases, with « du » and its like both as typed and taken apart."""
        last = min(at + 6, len(self.tokens))
        ends = {tuple(self._keys[at:end]): end for end in range(at + 1, last + 1)}
        for key, end in list(ends.items()):
            places = [place for place in range(at, end) if not self.is_contracted(place)]
            if len(places) < len(key) and not self.is_contracted(at) and not self.is_contracted(end):
                whole = (self._spelt[p] if self.is_contracted(p + 1) else self._keys[p] for p in places)
                ends[tuple(whole)] = end
        for key, end in ends.items():
            if not any(map(self.pause, range(at + 1, end))):
                for word in self.lexicon.words.get(key, ()):
                    yield from self._check_accents(word, at, end)
        if _HOLE.fullmatch(hole := self._keys[at]):
            yield Edge(Word(hole, "hole", hole), at + 1)
        elif re.fullmatch("[b-h]", self.tokens[at].text) and at + 1 < last:  # « D 4 », « d quatre ».
            for row in self._read_number(at + 1):
                name = f"{hole}{row.word.value:g}"
                yield row._replace(word=Word(name, "hole", name))

    def _check_accents(self, word: Word, at: int, end: int) -> Iterator[Edge]:
        """An accent may be left out, as many keyboards have none. A wrong one makes another word."""
        typed, right = (
            [letter for letter in text if not letter.isascii()]
            for text in ("".join(token.text for token in self.tokens[at:end]), word.text)
        )
        if self.is_contracted(at + 1) and end > at + 1:
            typed = [letter for letter in right if letter == "à"]
        if typed == right:
            yield Edge(word, end)
        elif len(typed) < len(right) and set(typed) <= set(right):
            remark, has_accents = Remark("accent", word.text), not "".join(self._spelt).isascii()
            if word.tense == "participle" and re.search("ée?s?$", word.text):  # The accent is the tense.
                remark = Remark("participle", word.lemma, word) if has_accents else DOUBT
            elif has_accents and word.text.split()[0] == "à":  # Without it, it is a verb.
                remark = Remark("spelling", "a", word)
            yield Edge(word, end, (remark,))

    def _read_number(self, at: int) -> Iterator[Edge]:
        """The longest number that starts here. One that is put together wrongly comes with its mistake."""
        first = self._keys[at]
        if re.fullmatch("[0-9]{1,6}([.,]5)?", first):
            yield Edge(Word(first, "number", first, value=float(first.replace(",", "."))), at + 1)
        if first == "un" and self._keys[at + 1 : at + 2] == ["demi"]:
            yield Edge(Word("un demi", "number", "un demi", gender="m", value=0.5), at + 2)
        spellings = numbers.spellings()
        words = ["zéro" if key == "zero" else key for key in self._keys[at : at + 6]]
        if (words[0],) not in spellings:
            return
        for length in range(len(words), 0, -1):
            spelt = tuple(words[:length])
            bare = tuple(re.sub("(?<=vingt)s|(?<=cent)s", "", word) for word in spelt)
            value = next(
                (spellings[s] for s in (spelt, bare, (*bare[:-1], bare[-1] + "s")) if s in spellings), None
            )
            if value is not None and not any(map(self.pause, range(at + 1, at + length))):
                gender = {"un": "m", "une": "f"}.get(spelt[-1], "")
                word = Word(" ".join(spelt), "number", " ".join(spelt), gender=gender, value=value)
                yield Edge(
                    word, at + length, () if spelt in spellings else (Remark("spelling", word.text, word),)
                )
                rest = words[length + (words[length : length + 1] == ["et"]) :]
                if (value >= 10 or rest[:1] == ["dix"]) and tuple(rest[:1]) in spellings:
                    end = at + len(words) - len(rest) + 1
                    yield Edge(word, end, (Remark("numeral", " ".join(self._spelt[at:end])),))
                return

    def _read_name(self, at: int, names: Sequence[str]) -> Iterator[Edge]:
        """A player's name, or part of it: « Inès » for Inès Morel. Its senses are the seats so named."""
        seats = defaultdict(set)
        for seat, name in enumerate(names):
            parts = [fold(part) for word in key_of(name) for part in _CONTRACTIONS.get(word, (word,))]
            for start in range(len(parts)):
                for length in range(1, len(parts) - start + 1):
                    if self._keys[at : at + length] != parts[start : start + length]:
                        break
                    if (
                        length == len(parts)
                        or (len(parts[start]) > 2 and parts[start] != "les")
                        or length > 1
                    ):
                        seats[at + length].add(str(seat))
        for end, found in seats.items():
            text = " ".join(self._spelt[at:end]).title()
            yield Edge(Word(text, "name", text, frozenset(found)), end)

    def find_unknown(self) -> list[int]:
        """The typed words that have no reading, by index."""
        places = range(len(self.tokens))
        read = {place for at in places for edge in self.list_edges(at) for place in range(at, edge.end)}
        return [self.typed[at] for at in places if at not in read]

    def check_elisions(self) -> Iterator[Remark]:
        """« Je achète », « j’prends », « j achète » and « jachète »."""
        for at, (text, _) in enumerate(self.tokens):
            following = self._keys[at + 1] if at + 1 < len(self._keys) else ""
            words = [edge.word for edge in self.list_edges(at + 1) if edge.end == at + 2]
            kinds = {word.kind for word in words}
            is_vowel = bool(_VOWEL.match(following)) and not self.pause(at + 1)
            quoted = f"{text} {self._spelt[at + 1] if following else ''}".replace("' ", "’")
            remark = Remark("elision", quoted, next((w for w in words if w.kind in ("verb", "noun")), None))
            if "name" in self.edges[at] or self._spelt[at] != text:
                continue
            if text in _ELIDING and is_vowel:
                if kinds & {"name"} or (text, following) == ("de", "un"):
                    yield DOUBT  # Grammars differ on « de Emma » and « de un point ».
                elif (
                    text == "je"
                    or kinds & {"verb", "noun", "adjective", "subject"}
                    or following in ("une", "en")
                ):
                    yield remark
            elif (
                text.endswith("'") and kinds - {"name", "hole"} and not re.match("[aeiouhy]", following)
            ) or (text in ("j", "n", "l", "qu") and is_vowel):
                yield remark
            elif not self.edges[at] and (text in ("cest", "nai", "dune") or self._is_joined_to_je(text)):
                yield Remark("elision", text)

    def _is_joined_to_je(self, text: str) -> bool:
        words = self.lexicon.words.get(key_of(text[1:]), ()) if re.match("j[aeiouéè]", text) else ()
        return any(word.kind == "verb" for word in words)

    def check_language(self) -> Remark | None:
        """A word of another language, or an answer that is mostly keys hit at random."""
        unknown = [self._spelt[self.typed.index(index)] for index in self.find_unknown()]
        if foreign := [word for word in unknown if word in self.lexicon.foreign]:
            return Remark("not_french", max(foreign, key=len))
        noise = [word for word in unknown if _NO_WORD.search(word) or (len(word) > 3 and word in _KEY_ROWS)]
        return Remark("not_french", noise[0]) if noise and 2 * len(unknown) > len(self.tokens) else None
