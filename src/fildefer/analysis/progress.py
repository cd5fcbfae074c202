"""Progress bars."""

from rich import progress
from rich.console import Console


def new_bars(count: progress.ProgressColumn) -> progress.Progress:
    """Bars on standard error, if that is a terminal. They vanish when they end."""
    console = Console(stderr=True)
    return progress.Progress(
        progress.TextColumn("{task.description}"),
        progress.BarColumn(),
        count,
        progress.TimeRemainingColumn(),
        console=console,
        transient=True,
        redirect_stdout=False,
        refresh_per_second=5,
        disable=not console.is_terminal,
    )
