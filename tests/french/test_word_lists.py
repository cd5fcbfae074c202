"""A teacher's word lists: as they are really saved, and how their items are asked and marked."""

import pytest

from fildefer.core.fields import Field
from fildefer.french.list_reading import read_words
from fildefer.french.word_lists import Item, ItemQuestion, WordList, list_forms, read_key
from support.refusals import refused

THREE = [["le chat", "the cat"], ["l’été", "summer"], ["être", "to be"]]


def word_list(*pairs):
    return WordList("id", "Week 1", tuple(Item(*pair.split("=")) for pair in pairs))


@pytest.mark.parametrize(
    "pasted",
    [
        "le chat\tthe cat\nl’été\tsummer\nêtre\tto be",
        "the cat\tle chat\r\nsummer\tl’été\r\nto be\têtre\r\n\r\n",
        "le chat,the cat;l’été,summer;être,to be;",
        "le chat - the cat\n\nl’été – summer\n\nêtre - to be",
        "1. le chat = the cat\n2. l’été=summer\n3. être = to be",
        "• le chat\u00a0: the cat\n• l’e\u0301te\u0301 : summer\n• être: to be",
        "\ufeffsep=;\nUnit 3;;\n;;\nN°;Anglais;Français\n1;the cat;le chat\n2;summer;l’été\n3;to be;être\n;;",
        'Term,Definition\n"le chat","the cat"\nl’été, summer\nêtre,to be',
        "1\tle chat\tthe cat\tUnit 3\n2\tl’été\tsummer\tUnit 3\n3\têtre\tto be\tUnit 3",
        "| French | English |\n|---|---|\n| le chat | the cat |\n| l’été | summer |\n| être | to be |",
        "#separator:tab\n#html:true\n#guid column:1\n#deck column:2\n#tags column:5\n"
        'xQ#\tFrench::A\t<b>le&nbsp;chat</b> [sound:chat.mp3]\t"the cat<br><img src=""c.png"">"\tpets\n'
        "aB1\tFrench::B\tl&rsquo;&eacute;t&eacute;\t<div>summer</div>\t\n"
        "zz9\tFrench::C\têtre<br>\tto be&nbsp;\tverbs",
    ],
)
def test_a_list_as_people_save_it_reads_like_a_clean_one(pasted):
    read = read_words(pasted)
    assert (read["items"], read["is_sure"]) == (THREE, True)


@pytest.mark.parametrize(
    "pasted",
    [
        "table\tdesk\nradio\tradio\nsport\tgame",
        "le chat\tthe cat\tLe chat dort.\nl’été\tsummer\tIl fait chaud.\nêtre\tto be\tJe suis là.",
        "le chat,the cat\nl’été,summer\nêtre,to be\noui, merci,yes please",
        "le chat\nl’été\nêtre",
    ],
)
def test_a_list_that_could_be_misread_is_asked_about(pasted):
    assert not read_words(pasted)["is_sure"]


def test_quotes_line_breaks_numbers_and_markup_of_the_teacher_s_own_are_kept():
    pasted = (
        '"oui" ou non\tyes or no\nvingt\t20\nplus petit\ta < b <script>\nle chat<br>la chatte\tcat<br>(pet)'
    )
    assert read_words(pasted)["items"] == [
        ['"oui" ou non', "yes or no"],
        ["vingt", "20"],
        ["plus petit", "a < b <script>"],
        ["le chat / la chatte", "cat (pet)"],
    ]
    assert read_words("français\tFrench\nêtre\tto be\nl’été\tthe summer")["items"][0] == [
        "français",
        "French",
    ]


def test_bad_rows_are_named_and_the_rest_are_kept():
    rows = ["le chat\tthe cat", "l’eau", "\tthe dog", "le chat\tthe cat", f"{'é' * 121}\tlong", "(m)\tthe"]
    read = read_words("\n".join([*rows, *(f"le mot {n}\tthe word {n}" for n in range(500))]))
    faults = [(each["row"], each["fault"]) for each in read["bad_rows"]]
    assert faults == [
        (2, "no_meaning"),
        (3, "no_french"),
        (4, "twice"),
        (5, "too_long"),
        (6, "no_french"),
        (506, "too_many"),
    ]
    assert len(read["items"]) == 500


def test_the_teacher_can_swap_and_join_columns():
    picks = {"separator": "tab", "roles": ["meaning", "french", "french"], "unticked": [1]}
    assert read_words("cat\tle\tchat\ndog\tle\tchien", picks=picks)["items"] == [["le chat", "cat"]]


@pytest.mark.parametrize(
    ("written", "forms"),
    [
        ("le chat / la chatte", ["le chat", "la chatte"]),
        ("un chien/une chienne", ["un chien", "une chienne"]),
        ("l’ami/la copine", ["l’ami", "la copine"]),
        ("le/la professeur", ["le professeur", "la professeur"]),
        ("il/elle est grand(e)", ["il est grand", "il est grande", "elle est grand", "elle est grande"]),
        ("(se) laver", ["laver", "se laver"]),
        ("la maison (f.)", ["la maison", "la maison f."]),
        ("aller (à / chez)", ["aller", "aller à", "aller chez"]),
        ("heureux, -euse", ["heureux", "heureuse"]),
        ("sportif(ve)", ["sportif", "sportive"]),
        ("acteur/trice", ["acteur", "actrice"]),
        ("un ouvrier, une ouvrière", ["un ouvrier", "une ouvrière"]),
        ("oui, merci", []),
        ("km/h", []),
    ],
)
def test_alternatives_and_brackets(written, forms):
    assert list(list_forms(written, "french")) == [*forms, written]


WORDS = word_list(
    "le chat / la chatte=cat", "le vélo=bike", "la bicyclette=bike, bicycle", "où=where", "ou=or",
    "l’école=school", "la sœur=the sister", "manger=to eat", "vert=green", "le verre=glass",
)  # fmt: skip


@pytest.mark.parametrize(
    ("item", "side", "given", "mistake"),
    [
        (0, "french", " La  CHATTE. ", None),
        (0, "french", "un chat", None),
        (0, "french", "la chat", "article"),
        (0, "french", "les chat", "article"),
        (0, "french", "chat", "no_article"),
        (0, "french", "le chatt", "spelling"),
        (0, "french", "le vélo", "other_item"),
        (0, "french", "bonjour", "off_list"),
        (1, "french", "la bicyclette", None),
        (1, "french", "le velo", None),
        (3, "french", "ou", "other_item"),
        (5, "french", "l' ecole", None),
        (5, "french", "la école", "article"),
        (6, "french", "la soeur", None),
        (6, "french", "une sœur", "article"),
        (0, "meaning", "the cat", None),
        (2, "meaning", "a bicycle", None),
        (3, "meaning", "or", "other_item"),
        (7, "meaning", "eat", None),
    ],
)
def test_a_typed_item_is_marked(item, side, given, mistake):
    assert ItemQuestion(WORDS, WORDS.items[item], side).find_mistake(given) == mistake


@pytest.mark.parametrize(
    ("pair", "side", "given", "mistake"),
    [
        ("J’ai 12 ans.=I am 12 years old.", "french", "J'ai douze ans", None),
        ("J’ai 12 ans.=I am 12 years old.", "french", "J'ai treize ans", "off_list"),
        ("J’ai 12 ans.=I am 12 years old.", "meaning", "I'm twelve years old", None),
        ("douze=12", "french", "12", "off_list"),
        ("vingt et un=twenty-one", "meaning", "21", None),
        ("l’eau (f)=water", "french", "de l'eau", None),
        ("de la confiture=jam", "french", "du confiture", "article"),
        ("Qu’est-ce que c’est ?=What is it?", "meaning", "what's it", None),
        ("je ne sais pas=I don’t know", "meaning", "I do not know", None),
        ("je ne peux pas=I cannot", "meaning", "I can't", None),
        ("je n’irai pas=I won't go", "meaning", "I will not go", None),
        ("j’irai=I will go", "meaning", "I won't go", "off_list"),
    ],
)
def test_figures_contractions_and_the_partitive(pair, side, given, mistake):
    words = word_list(pair)
    assert ItemQuestion(words, words.items[0], side).find_mistake(given) == mistake


def test_a_typed_line_joins_any_list_and_a_spreadsheet_s_error_is_no_word():
    read = read_words("le chat - the cat\nl’été - summer\n#N/A - garden\nêtre = to be")
    assert (read["items"], [each["fault"] for each in read["bad_rows"]]) == (THREE, ["no_french"])


def test_a_missing_accent_is_pointed_out():
    question = ItemQuestion(WORDS, WORDS.items[1], "french")
    assert (question.find_accents("le velo"), question.find_accents("Le vélo")) == ("le vélo", None)


@pytest.mark.parametrize("side", ["french", "meaning"])
def test_one_choice_is_right_and_the_tiles_build_it(side):
    for seed in range(20):
        for item in WORDS.items:
            question = ItemQuestion(WORDS, item, side)
            choices = question.list_choices(seed)
            assert [each for each in choices if not question.find_mistake(each)] == [question.model]
            assert len(choices) == 4
            tiles, gap = question.list_tiles(seed)
            plain = question.accepted[0]
            for piece in plain.split() if gap else plain:
                tiles.remove(piece)
            assert tiles and not question.find_mistake(plain)


def test_words_that_sound_alike_are_never_told_apart_by_ear():
    heard = ItemQuestion(WORDS, WORDS.items[8], "meaning")
    assert not any("glass" in heard.list_choices(seed, is_heard=True) for seed in range(50))


def test_an_item_s_key_holds_the_item():
    item = Item("a = b / 100 % é", "x\\y")
    assert (read_key(item.key), " " in item.key, read_key("glossary.tour.m.rivet")) == (item, False, None)


@pytest.mark.parametrize(
    ("items", "code"),
    [
        ([], "length_out_of_range"),
        ([["a", "b"]] * 501, "length_out_of_range"),
        ([["(a)", "b"]], "bad_list_item"),
    ],
)
def test_a_list_from_outside_is_checked(items, code):
    with refused(code):
        WordList.from_field(Field({"id": "a", "name": "A", "items": items}))
