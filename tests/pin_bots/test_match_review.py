import random

from fildefer.analysis.matches import play_out
from fildefer.core.game import Finding, Review
from fildefer.pin.game import PIN
from fildefer.record import Record
from support.pin_layouts import known_layout

# The best strings on this layout score 47 from a1, 46 from g1 and g7, and 45 from a7.
LAYOUT = known_layout()[0]
PLACES = [
    f"place {value} {LAYOUT.board.hole_name(hole)}"
    for hole, value in sorted(LAYOUT.pegs, key=lambda peg: -peg[1])
]
SHORT = ["wind b1L", "plant b2"]  # Worth 5.


def reviewed(moves, **options):
    """The pegs are dealt unless the options say otherwise, which leaves placing out of the review."""
    record = Record(PIN.start(2, {"placing": "dealt"} | options), ("Ada", "Léo"), tuple(moves))
    return PIN.review(record.states, record.moves), record.states


def score_after(state, moves):
    seat = state.to_move
    for move in moves:
        state = state.play(move)
    return state.scores[seat]


def test_a_short_string_and_a_generous_anchor_are_both_found():
    review, states = reviewed([*PLACES, "anchor a1", *SHORT])
    string, anchor = review.findings
    assert (string.ply, string.seat, string.kind, string.played) == (21, 1, "string", tuple(SHORT))
    assert (string.loss, score_after(states[21], string.better)) == (47 - 5, 47)
    assert anchor == Finding(20, 0, "anchor", ("anchor a1",), ("anchor a7",), 2)
    assert (review.choices, review.luck) == ((-2, -42), None)


def test_a_match_that_is_not_finished_is_judged_as_far_as_it_goes():
    assert reviewed([])[0] == reviewed(PLACES)[0] == Review((), None, (0, 0))
    review, _ = reviewed([*PLACES, "anchor g7", "wind g6R"])
    assert [(finding.kind, finding.loss) for finding in review.findings] == [("anchor", 1)]


def test_in_a_challenge_both_strings_are_judged_and_the_anchor_gives_nothing_away():
    review, _ = reviewed([*PLACES, "anchor a1", *SHORT, "wind b1L", "drop"], challenge=True)
    assert [(each.ply, each.seat, each.played, each.loss) for each in review.findings] == [
        (23, 0, ("wind b1L", "drop"), 47),
        (21, 1, tuple(SHORT), 42),
    ]


def test_during_a_challenge_the_first_string_is_not_judged_yet():
    def unjudged(moves):
        record = Record(PIN.start(2, {"challenge": True}), ("Ada", "Léo"), (*PLACES, "anchor a1", *moves))
        return PIN.unjudged(record.states, record.moves)

    assert unjudged(SHORT[:1]) == []
    assert unjudged(SHORT) == unjudged(["drop", "wind b1L"]) == [{"seat": 1, "kind": "string"}]


def test_master_is_never_faulted_and_a_beginner_is_in_every_round():
    options = {"rounds": 4, "plant": "corner", "placing": "dealt"}
    bots = [PIN.new_bot("master", 1, nodes=400_000), PIN.new_bot("easy", 1)]
    review, _ = reviewed(play_out(PIN.start(2, options), bots, random.Random(0))[1], **options)
    assert {finding.seat for finding in review.findings} == {1}
    assert sum(finding.kind == "string" for finding in review.findings) == 2
