import json
import re
from collections import Counter

import pytest

from fildefer import text


def forms(entry):
    return list(entry.values()) if isinstance(entry, dict) else [entry]


def placeholders(entry):
    return {name for form in forms(entry) for name in re.findall(r"\{(\w+)\}", form)}


def test_both_languages_have_the_same_keys():
    assert text.catalogue("en").keys() == text.catalogue("fr").keys()


def test_both_languages_ask_for_the_same_details():
    english, french = text.catalogue("en"), text.catalogue("fr")
    assert [
        key for key in english if (placeholders(english[key]) ^ placeholders(french[key])) - {"count"}
    ] == []


@pytest.mark.parametrize("lang", text.LANGUAGES)
def test_a_key_lives_in_one_file(lang):
    keys = Counter(key for topic in text.list_topics(lang) for key in json.loads(topic.read_bytes()))
    assert [key for key, count in keys.items() if count > 1] == []


def test_the_french_has_its_typography():
    fault = re.compile(r"\w'\w| [;:!?»]|« |\w[;!?](?:\s|$)|\w: |\.\.\.")
    french = text.catalogue("fr")
    assert [key for key, entry in french.items() if any(map(fault.search, forms(entry)))] == []


@pytest.mark.parametrize(
    ("lang", "count", "expected"),
    [
        ("fr", 0, "0 point"),
        ("fr", 1.5, "1,5 point"),
        ("fr", 12.5, "12,5 points"),
        ("en", 0, "0 points"),
        ("en", 1.0, "1 point"),
    ],
)
def test_numbers_and_plurals_follow_the_language(lang, count, expected):
    assert text.say(lang, "cli.check.score", count=count) == expected


def test_a_name_that_looks_like_a_placeholder_stays_text():
    assert text.say("en", "cli.replay.score", name="{count}", count=2) == "{count}: 2 points"


@pytest.mark.parametrize(
    ("header", "lang"),
    [
        ("fr-CA,fr;q=0.9,en;q=0.8", "fr"),
        ("de,en;q=0.5,fr;q=0.7", "fr"),
        ("en-GB,fr", "en"),
        ("fry", "en"),
        ("", "en"),
    ],
)
def test_the_language_comes_from_the_browser(header, lang):
    assert text.pick_language(header) == lang


def test_the_language_of_commands_comes_from_the_locale(monkeypatch):
    monkeypatch.setenv("LC_ALL", "fr_BE.UTF-8")
    assert text.pick_language() == "fr"
