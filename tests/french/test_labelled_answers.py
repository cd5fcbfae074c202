"""The marker against every set of answers. All are model-written and model-labelled."""

import pytest

from support.french import SETS, make_marker, read_cases


@pytest.mark.parametrize("path", SETS, ids=lambda path: path.stem)
def test_no_verdict_is_untrue_and_few_are_unsure(path):
    verdicts = {"right": {}, "wrong": {}}
    for number, case in enumerate(read_cases(path)):
        mark = make_marker(case)
        verdicts["right"] |= {(number, text): mark(text).verdict for text in case["right"]}
        verdicts["wrong"] |= {(number, each["text"]): mark(each["text"]).verdict for each in case["wrong"]}
    share = 0.8 if path.stem == "moves-7" else 0.9  # That set has fragments, and other far-fetched wordings.
    for label, given in verdicts.items():
        assert [answer for answer, verdict in given.items() if verdict not in (label, "unsure")] == []
        assert list(given.values()).count(label) >= share * len(given)
