"""`fildefer serve`, which is also what `fildefer` alone does."""

import os
import sys
import threading
import webbrowser
from dataclasses import replace
from importlib.util import find_spec
from typing import TYPE_CHECKING, Annotated, Any

from typer import Option, echo

from fildefer import text
from fildefer.core import machine
from fildefer.core.errors import BadInput
from fildefer.core.fields import Field

if TYPE_CHECKING:
    from fildefer.server.http.settings import Settings


def _flag(name: str, help: str, metavar: str | None = None, default: str | bool = True) -> Any:
    """A flag that can also come from the environment: `--bot-pace` from FILDEFER_BOT_PACE."""
    variable = "FILDEFER_" + name.removeprefix("--").replace("-", "_").upper()
    return Option(name, help=help, metavar=metavar, show_default=default, envvar=variable, show_envvar=False)


def serve(
    host: Annotated[str | None, _flag("--host", "The address to listen on.", "ADDRESS", "127.0.0.1")] = None,
    port: Annotated[int | None, _flag("--port", "0 is any.", "N", "1889, or a free one")] = None,
    db: Annotated[
        str | None, _flag("--db", "sqlite:///FILE or postgresql://…", "URL", "SQLite in your data folder")
    ] = None,
    no_browser: Annotated[bool, _flag("--no-browser", "Do not open a browser.")] = False,
    lan: Annotated[bool, _flag("--lan", "Let devices on the local network join.")] = False,
    root_path: Annotated[str, _flag("--root-path", "Where a proxy mounts it, such as /jeux.", "PATH")] = "",
    public_url: Annotated[str | None, _flag("--public-url", "The address to put in links.", "URL")] = None,
    workers: Annotated[int, _flag("--workers", "Web processes. More than one needs PostgreSQL.", "N")] = 1,
    bot_workers: Annotated[
        int | None, _flag("--bot-workers", "Processes for bots and reviews.", "N", "by cores and memory")
    ] = None,
    keep_days: Annotated[
        int | None, _flag("--keep-days", "Delete tables, outside classes, idle for this long.", "N", "never")
    ] = None,
    bot: Annotated[
        list[str] | None, _flag("--bot", "Offer your own bot. May be repeated.", "MODULE:FACTORY")
    ] = None,
    bot_pace: Annotated[float, _flag("--bot-pace", "The pause before a bot moves.", "SECONDS")] = 0.9,
    bot_timeout: Annotated[
        float, _flag("--bot-timeout", "When a simple move replaces that of a late bot.", "SECONDS")
    ] = 20,
    raise_limits: Annotated[
        float, _flag("--raise-limits", "Multiply every limit on rates and sockets.", "FACTOR")
    ] = 1,
    no_warm_up: Annotated[
        bool, _flag("--no-warm-up", "Load the bots' kernels on first need, not at the start.")
    ] = False,
    lang: Annotated[str, _flag("--lang", "The language of what is printed.", "fr|en", "your locale")] = "",
) -> None:
    """Start the table and open a browser. Flags can also be set as FILDEFER_PORT, FILDEFER_LAN and so on."""
    from fildefer.server.http import network, serving
    from fildefer.server.http.settings import Settings, clean_public_url, clean_root_path, is_loopback
    from fildefer.server.live.jobs import check_outside_bots
    from fildefer.server.storage import database, engines

    lang = Field(lang.lower(), "--lang").choice(text.LANGUAGES) if lang else text.pick_language()
    url = engines.read_url(db)
    # Windows cannot share a listening socket between event loops.
    if Field(workers, "--workers").integer(1, 64) > 1 and sys.platform == "win32":
        raise BadInput("workers_on_windows")
    if workers > 1 and engines.is_sqlite(url):
        raise BadInput("workers_need_postgres")
    host = host or ("0.0.0.0" if lan else "127.0.0.1")
    if lan and is_loopback(host):
        raise BadInput("lan_on_loopback", host=host)
    root_path = clean_root_path(root_path)
    if bot_workers is None:
        bot_workers = machine.worker_count(workers)
    settings = Settings(
        database=url,
        host=host,
        root_path=root_path,
        public_url=public_url and clean_public_url(public_url, root_path),
        outside_bots=tuple(dict.fromkeys(bot or ())),
        bot_pace=Field(bot_pace, "--bot-pace").number(0, 60),
        bot_seconds=Field(bot_timeout, "--bot-timeout").number(0.1, 3600),
        limit_factor=Field(raise_limits, "--raise-limits").number(0.001, 1e9),
        warms_up=not no_warm_up,
        bot_workers=Field(bot_workers, "--bot-workers").integer(1, 64),
        keep_days=None if keep_days is None else Field(keep_days, "--keep-days").integer(1, 36_500),
    )
    with network.listen(host, port and Field(port, "--port").integer(1, 65_535)) as listener:
        check_outside_bots(settings.outside_bots)
        database.prepare(url)
        port = listener.getsockname()[1]
        is_everywhere = host in network.EVERYWHERE
        own_url = network.url_of("127.0.0.1" if is_everywhere else host, port, root_path)
        lan_urls = {} if is_loopback(host) else _list_lan_urls(host, port, root_path)
        settings = replace(settings, lan_url=next(iter(lan_urls), None))
        _announce(own_url, settings, lan_urls if lan else None, lang)
        if not no_browser:  # The socket listens already, so the browser's request waits its turn.
            threading.Thread(target=_open_browser, args=[own_url], daemon=True).start()
        serving.serve(settings, listener, workers)


def _list_lan_urls(host: str, port: int, root_path: str) -> dict[str, str]:
    """The addresses that other devices may open, the likeliest first, each with its interface's name."""
    from fildefer.server.http import network

    found = network.interfaces() if host in network.EVERYWHERE else [network.Interface("", host)]
    return {network.url_of(each.address, port, root_path): each.name for each in found}


def _announce(own_url: str, settings: "Settings", lan_urls: dict[str, str] | None, lang: str) -> None:
    from fildefer.core import qr
    from fildefer.server.storage.engines import describe

    lines = [text.say(lang, "cli.serve.ready", url=own_url)]
    if settings.public_url:
        lines.append(text.say(lang, "cli.serve.public", url=settings.public_url))
    if lan_urls:
        first, *others = lan_urls
        lines += [text.say(lang, "cli.serve.lan", url=first), qr.for_terminal(first)]
        if others:
            lines += [
                text.say(lang, "cli.serve.other_networks"),
                *(f"  {url}  {lan_urls[url]}" for url in others),
            ]
    elif lan_urls is not None:
        lines.append(text.say(lang, "cli.serve.no_lan"))
    if find_spec("numba") is None:
        lines.append(text.say(lang, "cli.serve.no_numba"))
    lines.append(text.say(lang, "cli.serve.storage", database=describe(settings.database)))
    if settings.keep_days:
        lines.append(text.say(lang, "cli.serve.keep_days", count=settings.keep_days))
    # `echo` makes an old Windows console understand the QR code's colours.
    echo("\n".join([*lines, text.say(lang, "cli.serve.stop")]), color=True)


def _open_browser(url: str) -> None:
    # With no desktop, Python would otherwise start a text browser over the server's own terminal.
    os.environ.pop("TERM", None)
    webbrowser.open(url)
