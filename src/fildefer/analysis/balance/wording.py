"""A report's sentences and numbers, and the report in a terminal."""

import json
from dataclasses import dataclass
from typing import Any

from babel.numbers import format_decimal
from rich import box
from rich.console import Console
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from fildefer import text
from fildefer.analysis.balance import TextMaps
from fildefer.analysis.balance.report import Figure, Report, Row, VariantResult
from fildefer.analysis.estimates import Interval
from fildefer.core.game import Json
from fildefer.registry import GAMES

LETTERS = "AB"
NO_FIGURE = "–"


def _spell_options(options: Json) -> list[str]:
    return [
        f"{key}={json.dumps(value, separators=(',', ':'))}".replace('"', "") for key, value in options.items()
    ]


@dataclass(frozen=True)
class Wording:
    report: Report
    lang: str

    def say(self, key: str, **params: Any) -> str:
        return text.say(self.lang, f"balance.{key}", **params)

    @property
    def title(self) -> str:
        return text.say(self.lang, f"game.{self.report.game}.name")

    def introduction(self) -> list[str]:
        main = self.report.variant.main
        bots = main.bots if len(set(main.bots)) > 1 else main.bots[:1]
        lines = [self.say("setting", players=main.start.players, bots=bots, seed=str(main.seed))]
        for letter, one in zip(LETTERS, self.report.results, strict=False):
            settings = _spell_options(one.start.options.to_data())
            line = self.say("variant", count=one.games, board=self._board_name(one), options=settings)
            line = line.removesuffix(" · ")  # A game may have no options.
            lines.append(
                self.say("lettered", letter=letter, text=line) if self.report.is_comparison else line
            )
        if self.report.fair_start:
            lines.append(self.say("fair_start", options=_spell_options(self.report.fair_start)))
        if not self.report.is_complete:
            lines.append(self.say("interrupted", count=main.games))
        return lines

    def findings(self) -> list[tuple[str, str]]:
        """Each main finding, as its figure and what follows from it."""
        if not self.report.findings:
            return [(self.say("finding.none"), self.say("finding.unsure", flag="--games"))]
        return [self._word_finding(*finding) for finding in self.report.findings]

    def _word_finding(self, row: Row, verdict: str, remedy: str) -> tuple[str, str]:
        name, values = row.figure.name, [value for value, _ in self.cells(row)]
        if verdict == "changed":
            change = self.say("finding.change", label=self.label(row.figure), a=values[0], b=values[1])
            return change, self.say("finding.changed") if row == self.report.findings[0].row else ""
        figure = self.say("finding.figure", label=self.label(row.figure), value=values[0])
        if remedy:
            return figure, f"{self.say(f'finding.{name}.{verdict}')} {self.say('finding.try', flag=remedy)}"
        return figure, self.say(
            f"finding.{verdict}", flag="--skill-games" if name == "skill_wins" else "--games"
        )

    def _board_name(self, result: VariantResult) -> str:
        game, board = GAMES[self.report.game], result.start.board
        if board.name in game.standard_boards and board == game.board(board.name):
            return text.say(self.lang, f"board.{game.name}.{board.name}")
        return board.name

    def note(self, section: str) -> str:
        """What a reader needs to know to read a section, if anything."""
        main, skill = self.report.variant
        games = min(result.skill_games for result in self.report.results)
        share = self.number(1 / main.start.players, is_rate=True)
        # A note for this game, or for these bots, comes before the section's usual one.
        for ending in (f".{self.report.game}", f".{'+'.join(set(main.bots))}", ""):
            key = f"note.{section}{ending}"
            if f"balance.{key}" in text.catalogue(self.lang):
                return self.say(key, count=games, strong=skill.bots[0], weak=skill.bots[1], share=share)
        return ""

    def label(self, figure: Figure) -> str:
        of = self.report.balance.subject(self, figure)
        if figure.section == "bots" and (seats := self.report.variant.main.bots.count(of)) > 1:
            of = f"{of} × {seats}"
        return self.say(f"figure.{figure.name}", of=of)

    def number(self, value: float, is_rate: bool = False, digits: int = 1) -> str:
        shown = self._decimal(100 * value if is_rate else value, digits)
        return self.say("percent", value=shown) if is_rate else shown

    def cells(self, row: Row) -> list[tuple[str, str]]:
        """Each variant's value and its interval, and then their difference's."""
        cells = [self.cell(interval, row.figure.is_rate) for interval in row.intervals]
        if self.report.is_comparison:
            cells.append(self.cell(row.difference, row.figure.is_rate, is_difference=True))
        return cells

    def cell(self, interval: Interval | None, is_rate: bool, is_difference: bool = False) -> tuple[str, str]:
        if interval is None:
            return NO_FIGURE, ""
        scale, digits = (100, 1) if is_rate else (1, 2 if abs(interval.value) < 10 else 1)
        value, low, high = (self._decimal(scale * end, digits, is_difference) for end in interval)
        if is_rate and not is_difference:
            value = self.say("percent", value=value)
        return value, self.say("interval", low=low, high=high)

    def headings(self) -> list[str]:
        return [*LETTERS, self.say("difference")] if self.report.is_comparison else []

    def _decimal(self, value: float, digits: int, is_signed: bool = False) -> str:
        rounded = round(value, digits)
        sign = "−" if rounded < 0 else "+" if is_signed and rounded else ""
        return sign + format_decimal(abs(rounded), "#,##0." + "0" * digits if digits else "#,##0", self.lang)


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
    console.print(_make_table(words))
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


def _make_table(words: Wording) -> Table:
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
