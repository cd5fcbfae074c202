"""`fildefer serve`, which is also what `fildefer` alone does."""

import os
import threading
import webbrowser
from dataclasses import replace
from importlib.util import find_spec
from typing import TYPE_CHECKING, Annotated

from typer import Option

from fildefer import text
from fildefer.cli.common import Lang
from fildefer.errors import BadInput
from fildefer.fields import Field

if TYPE_CHECKING:
    from fildefer.web.settings import Settings

NAME = "serve"


def run(
    host: Annotated[str | None, Option(help="The address to listen on.", show_default="127.0.0.1")] = None,
    port: Annotated[int | None, Option(help="0 is any.", show_default="1889, or a free one")] = None,
    db: Annotated[
        str | None,
        Option(
            metavar="URL",
            envvar="FILDEFER_DB",
            help="sqlite:///FILE or postgresql://…",
            show_default="SQLite in your data folder",
        ),
    ] = None,
    no_browser: Annotated[bool, Option("--no-browser", help="Do not open a browser.")] = False,
    lan: Annotated[bool, Option("--lan", help="Let devices on the local network join.")] = False,
    root_path: Annotated[str, Option(metavar="PATH", help="Where a proxy mounts it, such as /jeux.")] = "",
    public_url: Annotated[str | None, Option(metavar="URL", help="The address to put in links.")] = None,
    workers: Annotated[int, Option(help="Web processes. More than one needs PostgreSQL.")] = 1,
    bot: Annotated[
        list[str] | None, Option(metavar="MODULE:FACTORY", help="Offer your own bot. May be repeated.")
    ] = None,
    bot_pace: Annotated[float, Option(metavar="SECONDS", help="The pause before a bot moves.")] = 0.9,
    bot_timeout: Annotated[
        float, Option(metavar="SECONDS", help="When a simple move replaces that of a late bot.")
    ] = 20,
    raise_limits: Annotated[
        float, Option(metavar="FACTOR", help="Multiply every limit on rates and sockets.")
    ] = 1,
    no_warm_up: Annotated[
        bool, Option("--no-warm-up", help="Load the bots' kernels on first need, not at the start.")
    ] = False,
    lang: Lang = "",
) -> None:
    """Start the table and open a browser."""
    from fildefer.live.worker_jobs import check_outside_bots
    from fildefer.storage import database, engines
    from fildefer.web import network, serving
    from fildefer.web.settings import Settings, clean_public_url, clean_root_path, is_loopback

    url = engines.read_url(db)
    if Field(workers, "--workers").integer(1, 64) > 1 and engines.is_sqlite(url):
        raise BadInput("workers_need_postgres")
    host = host or ("0.0.0.0" if lan else "127.0.0.1")
    if lan and is_loopback(host):
        raise BadInput("lan_on_loopback", host=host)
    root_path = clean_root_path(root_path)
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
    )
    with network.listen(host, port and Field(port, "--port").integer(1, 65_535)) as listener:
        check_outside_bots(settings.outside_bots)
        database.prepare(url)
        port = listener.getsockname()[1]
        is_everywhere = host in network.EVERYWHERE
        own_url = network.url_of("127.0.0.1" if is_everywhere else host, port, root_path)
        if not is_loopback(host) and (address := network.lan_address() if is_everywhere else host):
            settings = replace(settings, lan_url=network.url_of(address, port, root_path))
        _announce(own_url, settings, lan, lang)
        if not no_browser:  # The socket listens already, so the browser's request waits its turn.
            threading.Thread(target=_open_browser, args=[own_url], daemon=True).start()
        serving.serve(settings, listener, workers)


def _announce(own_url: str, settings: "Settings", lan: bool, lang: str) -> None:
    from fildefer.storage.engines import describe
    from fildefer.web import qr

    lines = [text.say(lang, "cli.serve.ready", url=own_url)]
    if settings.public_url:
        lines.append(text.say(lang, "cli.serve.public", url=settings.public_url))
    if lan and settings.lan_url:
        lines += [text.say(lang, "cli.serve.lan", url=settings.lan_url), qr.for_terminal(settings.lan_url)]
    elif lan:
        lines.append(text.say(lang, "cli.serve.no_lan"))
    if find_spec("numba") is None:
        lines.append(text.say(lang, "cli.serve.no_numba"))
    lines.append(text.say(lang, "cli.serve.storage", database=describe(settings.database)))
    print(*lines, text.say(lang, "cli.serve.stop"), sep="\n", flush=True)


def _open_browser(url: str) -> None:
    # With no desktop, Python would otherwise start a text browser over the server's own terminal.
    os.environ.pop("TERM", None)
    webbrowser.open(url)
