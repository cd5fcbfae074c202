import pytest

from support.pdf import Document
from support.server import Server

BOARD = 'format = 1\ngame = "tour"\nname = "Ma \\"tour\\""\nbars = [{ from = [0, 0], to = [3, 0], size = 3 }]'


@pytest.fixture(scope="module")
def http(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("print")) as server:
        yield server.http


def test_a_standard_kit_comes_in_the_browsers_language(http):
    answer = http.get("/ui/print/pin?paper=letter&puzzles=0&board=classic", headers={"Accept-Language": "fr"})
    assert answer.headers["content-type"] == "application/pdf"
    assert answer.headers["content-disposition"] == 'inline; filename="fildefer-pin-fr-letter.pdf"'
    assert Document(answer.content).part("Le plateau")[0].height == pytest.approx(279.4, abs=0.01)


def test_an_uploaded_board_is_printed(http):
    answer = http.post("/ui/print/tour?lang=en&cards=8&ink_saving=true", content=BOARD)
    document = Document(answer.content)
    assert 'Tower: Ma "tour"' in document.pages[0].text
    assert len(document.part("Player cards")) == 2


def test_a_preset_and_options_reach_the_kit(http):
    answer = http.get("/ui/print/tour?lang=en&preset=builders&option=rivet_limit%3D15&option=order=fixed")
    rules = " ".join(Document(answer.content).part("The rules")[0].text.split())
    assert all(said in rules for said in ("more than 15 rivets", "same player starts", "strikes in a game"))


@pytest.mark.parametrize(
    ("address", "body", "code"),
    [
        ("chess", None, "unknown_game"),
        ("tour?paper=a3", None, "print_paper"),
        ("tour?cards=1000", None, "print_cards"),
        ("tour?board=boards/eiffel.toml", None, "unknown_board"),
        ("tour?option=rivet_limit=5", None, "expected_integer"),
        ("pin?preset=builders", None, "unknown_preset"),
        ("pin", BOARD, "other_game"),
        ("tour", "bars = [", "bad_toml"),
    ],
)
def test_a_bad_order_is_refused_with_its_cause(http, address, body, code):
    answer = http.request("POST" if body else "GET", f"/ui/print/{address}", content=body)
    assert (answer.status_code, answer.json()["code"]) == (422, code)


def test_prints_are_rate_limited(tmp_path):
    with Server(tmp_path, "--raise-limits", 1) as server:
        statuses = (server.http.get("/ui/print/tour?cards=0").status_code for _ in range(1000))
        assert 429 in statuses
