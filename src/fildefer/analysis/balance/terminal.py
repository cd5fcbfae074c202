"""The progress bar and the report in a terminal."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from rich import box, progress
from rich.console import Console
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from fildefer import text
from fildefer.analysis.balance import TextMaps
from fildefer.analysis.balance.plan import Variant
from fildefer.analysis.balance.playing import Run
from fildefer.analysis.balance.report import Report
from fildefer.analysis.balance.wording import LETTERS, Wording
from fildefer.analysis.running import make_bars


@contextmanager
def progress_bars(run: Run, variants: Sequence[Variant], lang: str) -> Iterator[Callable[[], None]]:
    """Yields a function that brings the bars up to date. They show only when standard error is a terminal."""
    bars = make_bars(progress.MofNCompleteColumn())
    groups = {"games": {v.main for v in variants}, "skill": {v.skill for v in variants if v.skill.games}}
    tasks = {
        name: bars.add_task("", total=sum(series.games for series in group))
        for name, group in groups.items()
        if group
    }

    def update() -> None:
        for name, task in tasks.items():
            done = sum(run.tallies[series].games for series in groups[name])
            label = text.say(lang, f"balance.progress.{name if done else 'starting'}")
            bars.update(task, completed=done, description=label)

    update()
    with bars:
        yield update


@contextmanager
def search_bar(lang: str) -> Iterator[Callable[[float], None]]:
    """Yields a function that shows how much of the search for a fair start is done, from 0 to 1."""
    with make_bars(progress.TaskProgressColumn()) as bars:
        task = bars.add_task(text.say(lang, "balance.progress.fair_start"), total=1)
        yield lambda share: bars.update(task, completed=share)


def print_report(report: Report, lang: str) -> None:
    """Print the report's table, maps and notes on standard output."""
    words, console = Wording(report, lang), Console(markup=False, emoji=False, highlight=False)
    console.print(words.title, style="bold")
    for line in words.introduction():
        console.print(line)
    if not any(result.games for result in report.results):
        return
    console.print("\n" + words.say("findings"), style="bold")
    findings = Table.grid(padding=(0, 1))
    for number, (figure, advice) in enumerate(words.findings(), 1):
        findings.add_row(f"{number}.", Text.assemble((figure, "bold"), " ", advice))
    console.print(findings)
    console.print(_table(words))
    for name in (section.maps[0] for section in report.sections if not section.has_table):
        for letter, result in zip(LETTERS, report.results, strict=False):
            console.print(words.say(f"map.{name}") + f" ({letter})" * report.is_comparison, style="bold")
            assert isinstance(report.balance, TextMaps)
            rows = report.balance.text_map(words, result, result.start.board, name)
            console.print(rows, end="\n\n", soft_wrap=True)
    for section in ("seats", "drama", "skill", "moves"):
        if any(report.rows(section)) and (note := words.note(section)):
            console.print(note, style="dim")
    console.print(words.say("note.comparison" if report.is_comparison else "note.intervals"), style="dim")


def _table(words: Wording) -> Table:
    headings = words.headings()
    table = Table(box=box.SIMPLE_HEAD, show_header=bool(headings), pad_edge=False)
    table.add_column(overflow="fold")
    for heading in headings or ["", ""]:
        table.add_column(heading, justify="right", no_wrap=True)
    for section in (section.name for section in words.report.sections if section.has_table):
        table.add_row(Text(words.say(f"section.{section}"), "bold"))
        for row in words.report.rows(section):
            cells = words.cells(row)
            if headings:
                # Intervals go under their values, so that three columns fit in eighty.
                styles = ["", "", "bold" if row.differs else "dim"]
                texts = [
                    Text.assemble((value, s), (f"\n{ends}", "dim"))
                    for (value, ends), s in zip(cells, styles, strict=True)
                ]
                texts[-1] = Text("* " * row.differs) + texts[-1]
            else:
                texts = [Text(cells[0][0]), Text(cells[0][1], "dim")]
            table.add_row(Padding(words.label(row.figure), (0, 0, 0, 2)), *texts)
    return table
