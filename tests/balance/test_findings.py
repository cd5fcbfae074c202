from fildefer.analysis.balance.wording import print_report
from support.balance import simulate, variant


def find(*variants):
    report, _ = simulate(*variants)
    return report, [tuple(finding.values()) for finding in report.to_data()["findings"]]


def test_a_report_opens_with_its_three_gravest_faults_and_what_to_try(capsys):
    report, findings = find(variant("tour", bots=["hard"], games=1000))
    assert sorted(findings) == [
        ("loser_built_more", None, "high", "--versus rivet_limit=20"),
        ("seat_wins", "0", "high", "--fair-start"),
        ("turns_lost", None, "high", "--versus strike_limit=2"),
    ]
    print_report(report, "en")
    opening = " ".join(capsys.readouterr().out.split("Wins by seat")[0].split())
    assert "This seat has an advantage. Try --fair-start." in opening


def test_a_few_games_prove_no_fault():
    _, findings = find(variant("tour", bots=["easy"], games=2))
    assert [verdict for _, _, verdict, _ in findings] == ["unsure"] * 3


def test_what_is_sound_comes_last():
    _, findings = find(variant("pin", bots=["easy"], games=60))
    assert [verdict for _, _, verdict, _ in findings][-1] == "fine" != findings[0][2]


def test_a_comparison_opens_with_its_surest_changes(capsys):
    plain = variant("tour", bots=["hard"], games=300)
    _, findings = find(plain, variant("tour", options={"strike_limit": 0}, bots=["hard"], games=300))
    assert findings[0] == ("turns_lost", None, "changed", None)
    report, findings = find(plain, plain)
    print_report(report, "en")
    assert not findings and "No main figure differs clearly." in capsys.readouterr().out
