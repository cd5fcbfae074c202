import pytest

from fildefer.printing import kit
from support.cli import run
from support.kits import printed
from support.pdf import Document

BOARD = 'format = 1\ngame = "tour"\nname = "Été"\nbars = [{ from = [0, 0], to = [3, 0], size = 3 }]\n'


def test_the_flags_choose_the_edition(tmp_path):
    board, output = tmp_path / "board.toml", tmp_path / "kit.pdf"
    board.write_text(BOARD, encoding="cp1252")
    flags = ["--paper", "Letter", "--lang", "fr", "--ink-saving", "--cards", 5, "--board", board]
    outcome = run("print", "tour", "-o", output, *flags)
    assert (outcome.status, outcome.err) == (0, "")
    assert str(output) in outcome.out
    document = Document(output.read_bytes())
    assert document.pages[0].width == pytest.approx(215.9, abs=0.01)
    assert "Plan de la tour : Été" in document.pages[0].text
    assert len(document.part("Cartes de joueur")) == 2
    assert document.pages[0].fills <= {"#000000", "#ffffff"}


def test_a_dash_is_standard_output_and_a_kit_is_always_the_same_file():
    outcome = run("print", "pin", "--board", "classic", "--puzzles", 2, "--paper", "letter", "-o", "-")
    earlier = printed("pin", puzzles=2, paper="letter", language="en", ink_saving=False)
    assert outcome.out == earlier.content.decode(errors="replace")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["chess"], "chess"),
        (["tour", "--paper", "a3"], "a4 or letter"),
        (["tour", "--cards", 0], "from 1 to 48"),
        (["pin", "--puzzles", 25], "from 0 to 24"),
        (["pin", "--board", "missing.toml"], "missing.toml"),
    ],
)
def test_a_bad_order_gets_one_sentence_and_leaves_the_old_file(tmp_path, arguments, cause):
    output = tmp_path / "kit.pdf"
    output.write_text("old")
    outcome = run("print", *arguments, "-o", output)
    assert (outcome.status, outcome.err.count("\n")) == (2, 1)
    assert cause in outcome.err
    assert output.read_text() == "old"


def test_a_print_that_fails_half_way_leaves_the_old_file_and_nothing_else(tmp_path, monkeypatch):
    def fail(order):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(kit, "build", fail)
    output = tmp_path / "kit.pdf"
    output.write_text("old")
    assert run("print", "tour", "-o", output).status == 2
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [("kit.pdf", "old")]


def test_the_kit_never_replaces_its_own_board(tmp_path):
    board = tmp_path / "board.toml"
    board.write_text(BOARD, encoding="utf-8")
    assert run("print", "tour", "--board", board, "-o", board).status == 2
    assert board.read_text(encoding="utf-8") == BOARD
