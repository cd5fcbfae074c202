"""Pupils' names from a pasted table. A first guess is made, and the teacher is asked unless it is plain."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Literal, TypedDict

from fildefer.classrooms.roster import plain
from fildefer.core import grids
from fildefer.core.grids import Grid, Picks, Row, Separator
from fildefer.tables.seating import MAX_NAME

# By role, as `_read_heading` spells them. Of two that one table has, the earlier here is used.
_HEADINGS = {
    "first": ("preferred first", "first", "forename", "given", "prenom", "legal first", "legal forename"),
    "last": ("last", "surname", "family", "nom de famille", "legal last", "legal surname"),
    "name": (
        *("student", "pupil", "child", "eleve", "etudiant", "full", "nom complet", "nom prenom"),
        *("prenom nom", "last first", "first last", "first surname", "surname forename", "name", "nom"),
    ),
}
_FILLER = re.compile(r"\b(?:name|student|pupil|child|eleve|etudiant|de l|et|s)\b")
# In a heading, these show that some rows or names may not be the class's pupils.
_WARNING = re.compile(r"\b(?:role|type|statu[st]|sortie|lien|relation|parent|guardian|respons|contact|staff)")
_STAFF = re.compile(r"\b(?:teacher|instructor|assistant|observer|enseignante?|professeure?|prof|owner)s?\b")
# The words of a title, a total or an adult's name.
_NO_NAME = re.compile(
    r"\b(?:(?:student|pupil|eleve|name|nom|prenom|surname|classe?|classmate|liste?|groupe?|table|team|equipe"
    r"|total|male|female|boy|girl|garcon|fille|point|date|member|participant|absente?|presente?)s?"
    r"|french|francais|register|roster|year|period|term|room|effectif|moy|moyenne|average|mrs?|ms|miss|mme"
    r"|madame|monsieur)\b"
)
_PARTICLE = re.compile(r"(?:de[lnrs]?|d[aiou]s?|l[ae]|v[ao]n|bin|ben|[ae]l|y)$|(?:[dl]['’]|[ae]l-)")
_NUMBERING = re.compile(r"^(?:(?:#|n[°º] ?)?\d{1,3}(?: ?[.):/–—-] ?| )|[•·▪◦*–—-] ?)")
_ADDRESS = re.compile(r"(?<![^ <])[^ <@]+@[^ >]+")
# What stands beside a name may be about a pupil's health, and classmates see the name.
_ASIDE = re.compile(r"[(\[][^)\]]*[)\]]?|(?: [-–—/] |[:*]).*")


class PastedName(TypedDict):
    """`note` says why the teacher should look twice."""

    name: str
    note: Literal["twice", "shortened"] | None


class PastedNames(Grid):
    names: list[PastedName]


def read_names(pasted: str, separator: Separator | None = None, picks: Picks | None = None) -> PastedNames:
    """The names that `picks` select or, without those, our guess. Roles are "name", "first" and "last"."""
    text = grids.clean(pasted)
    is_one_line = "\n" not in text and grids.guess_separator(text) != "none"
    if is_one_line and not any(map(_is_header, grids.split(text, grids.guess_separator(text)))):
        text = grids.unfold(text, "semicolon" if ";" in text else grids.guess_separator(text))
    separator = picks["separator"] if picks else separator or grids.guess_separator(text)
    rows = [[" ".join(cell[:200].split()) for cell in row] for row in grids.split(text, separator)]
    is_sure = False
    if picks is None:
        roles, unticked, is_sure = _guess(rows)
        picks = {"separator": separator, "roles": roles, "unticked": unticked}
    left_out = set(picks["unticked"])
    ticked = [row for index, row in enumerate(rows) if index not in left_out]
    found = (name for row in ticked for name in _read_row(row, picks["roles"]))
    names = list(_tell_apart(list(islice(found, grids.MAX_ROWS))))
    is_sure &= bool(names) and not is_one_line and not any(each["note"] == "twice" for each in names)
    # A separator on a few lines may set off a note, or a second pupil.
    is_sure &= separator != "none" or grids.find_separators(re.sub(r"(?m)\t$", "", text)) == ["none"]
    # A first line that stands apart is a title.
    is_sure &= len(rows) < 3 or not re.fullmatch(r".+\n\s*\n(?:.+\n)+.+", text[:5000])
    return {**grids.show(text, rows, picks, is_sure), "names": names}


def _guess(rows: Sequence[Row]) -> tuple[list[str], list[int], bool]:
    """Each column's role, the rows to leave out, and whether the table can be read in no other way."""
    headed = [index for index, row in enumerate(rows[: len(rows) // 2 + 3]) if _is_header(row)]
    start = headed[0] + 1 if headed else 0
    header, body = rows[start - 1] if headed else [], rows[start:]
    width = max(map(len, rows), default=0)
    likely = [index for index in range(width) if _holds_names(grids.get_column(body, index))]
    is_by_header = bool(header) and all(index < len(header) for index in likely)
    roles = _guess_by_header(header) if is_by_header else _guess_by_content(body, likely)
    used = [index for index, role in enumerate(roles) if role]
    staff = [bool(_STAFF.search(grids.simplify(" ".join(row)))) for row in body]
    unticked = list(range(start)) + [
        index
        for index, row in enumerate(body, start)
        if (staff[index - start] and not all(staff)) or not any(map(_may_be_name, _read_row(row, roles)))
    ]
    names = [name for row in body for name in _read_row(row, roles)]
    is_sure = (
        (is_by_header or not any(cell for row in rows for cell in row[1:]))
        and len(unticked) == start <= 1
        and set(likely) <= set(used)
        and sum(bool(_find_role(cell)) for cell in header) <= len(used)
        and not _WARNING.search(grids.simplify(" ".join(header)))
        and all(_is_bare(cell) for index in used for cell in grids.get_column(body, index))
        and all(len(row) > 1 for row in body if len(header) > 1)
        and _are_alike(names)
    )
    return roles, unticked, is_sure


def _read_heading(cell: str) -> str:
    """A heading in one spelling: "Student's First Name", "first_name" and "FirstName" are all "first"."""
    words = re.sub(r"(?<=[a-z])name\b", " name", grids.simplify(re.sub(r"\(.*", "", cell)))
    words = re.sub(r"\b(sur|fore) name", r"\1name", words)
    words = re.sub(r"(name|nom|student|pupil|eleve|etudiant)s\b", r"\1", words)
    return " ".join(_FILLER.sub(" ", words).split()) or words.partition(" ")[0]


def _find_role(cell: str) -> str:
    heading = _read_heading(cell)
    return next((role for role, known in _HEADINGS.items() if heading in known), "")


def _is_header(row: Row) -> bool:
    """One such word beside a name is no heading: "Child" and "Last" are surnames too."""
    known = [cell.casefold() for cell in row if _find_role(cell)]
    return len(known) > 1 or any(cell not in ("child", "last", "given", "full") for cell in known)


def _guess_by_header(header: Row) -> list[str]:
    headings = [_read_heading(cell) for cell in header]
    first, last, whole = (
        [headings.index(heading) for heading in known if heading in headings] for known in _HEADINGS.values()
    )
    roles = [""] * len(header)
    # Beside « Prénom », « Nom » is the surname. Beside « Élève », both may be a parent's.
    if whole and (headings[whole[0]] not in ("name", "nom") or not (first or last)):
        roles[whole[0]] = "name"
    else:
        for role, columns in (("first", first), ("last", last)):
            for index in (columns or whole)[:1]:
                roles[index] = role
    return roles


def _guess_by_content(rows: Sequence[Row], likely: Sequence[int]) -> list[str]:
    if not likely:
        return ["name"]
    whole = [
        index
        for index in likely
        if 3 * sum(" " in cell for cell in grids.get_column(rows, index)) > 2 * len(rows)
    ]
    if likely[0] in whole:
        chosen = dict.fromkeys(whole, "name")
    elif len(likely) == 2:
        chosen = {likely[0]: "last", likely[1]: "first"}
    else:
        chosen = dict.fromkeys(likely, "name")
    return [chosen.get(index, "") for index in range(likely[-1] + 1)]


def _holds_names(cells: Sequence[str]) -> bool:
    """A column such as sex or form has few values."""
    names = [name for name in map(_clean_name, cells[:50]) if len(name) > 1 and _looks_like_name(name)]
    return 2 * len(set(names)) > len(cells[:50])


def _may_be_name(name: str) -> bool:
    words = grids.simplify(name)
    return not (_NO_NAME.search(words) or _STAFF.search(words) or re.search(r"\d\S|\d \D", name))


def _looks_like_name(name: str) -> bool:
    """True of up to four words of letters, each with a capital unless it is a particle such as « de »."""
    words = [word for word in name.split() if not _PARTICLE.match(word)]
    is_spelt = not re.search(r"[\d_@=+/&!?;<>]", name) and not any(word[0].islower() for word in words)
    return is_spelt and 0 < len(words) <= 4 and _may_be_name(name)


def _are_alike(names: Sequence[str]) -> bool:
    """False if any stands out from the list, as a title or a name with « PAP » after it does."""
    if all(name.islower() for name in names):
        names = [name.title() for name in names]
    has_capitals = {any(word.isupper() and word[1:].strip(".") for word in name.split()) for name in names}
    lengths = [len(name.split()) for name in names]
    singles = lengths.count(1)
    stands_apart = 0 < 2 * singles <= len(names) or (lengths[:1] != [1] and singles == len(names) - 1 > 0)
    is_run_on = 2 * sum(length > 3 for length in lengths) > len(names) or lengths == [3]
    return all(map(_looks_like_name, names)) and len(has_capitals) == 1 and not (stands_apart or is_run_on)


def _is_bare(cell: str) -> bool:
    """Whether the cell holds a name and nothing that we would drop."""
    _, comma, after = cell.partition(",")
    is_turned = not comma or ("," not in after and _looks_like_name(after) and not after.isupper())
    return bool(cell) and not _ASIDE.search(_NUMBERING.sub("", cell)) and is_turned


def _clean_name(cell: str) -> str:
    """Without its number, address or aside, and "Martin, Emma" as "Emma Martin"."""
    bare = _ASIDE.sub(" ", _ADDRESS.sub(" ", _NUMBERING.sub("", cell)))
    family, given, *_ = (part.strip(' <>;"') for part in f"{bare},".split(","))
    if given.islower() and not family.islower():
        given = ""
    is_suffix = re.fullmatch(r"[JS]r\.?|I{2,3}|IV", given)
    return " ".join((f"{family} {given}" if is_suffix else f"{given} {family}").split())


def _read_row(row: Row, roles: Sequence[str]) -> list[str]:
    """A pupil for each "name" cell, and one for each pair of "first" and "last"."""
    whole, first, last = (
        [_clean_name(cell) for cell, role in zip(row, roles, strict=False) if role == wanted]
        for wanted in ("name", "first", "last")
    )
    pairs = zip(first, last, strict=True) if len(first) == len(last) else [(*first, *last)]
    names = [*whole, *(" ".join(filter(None, parts)) for parts in pairs)]
    return [name for name in names if any(map(str.isalpha, name))]


def _tell_apart(names: list[str]) -> Iterator[PastedName]:
    """Each name with the first name first, short enough for a seat, and numbered if it has come before."""
    turned = list(map(_put_capitals_last, names))
    # "AJ Brown" alone does not show that the list writes surnames in capitals.
    is_habit = 2 * sum(one != other for one, other in zip(names, turned, strict=True)) >= len(names)
    uses: Counter[str] = Counter()
    for name in turned if is_habit else names:
        short = _shorten(name, MAX_NAME)
        uses[plain(short)] += 1
        if (count := uses[plain(short)]) > 1:
            yield {"name": f"{_shorten(name, MAX_NAME - len(str(count)) - 1)} {count}", "note": "twice"}
        else:
            yield {"name": short, "note": None if short == name else "shortened"}


def _put_capitals_last(name: str) -> str:
    """From "MARTIN Emma" to "Emma MARTIN". Before the capitals there may be a particle."""
    words = name.split()
    end = max((at for at, word in enumerate(words, 1) if word.isupper() and len(word) > 1), default=0)
    is_family_first = all(word.isupper() or word.islower() for word in words[:end])
    return " ".join([*words[end:], *words[:end]]) if is_family_first else name


def _shorten(name: str, limit: int) -> str:
    """With initials for as many of the last words as it takes."""
    words = name.split()
    for at in range(len(words) - 1, 0, -1):
        if len(" ".join(words)) > limit:
            words[at] = f"{words[at][0]}."
    return " ".join(words)[:limit].strip()
