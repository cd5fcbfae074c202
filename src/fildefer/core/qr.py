"""QR codes. Always dark on white and never Micro QR, which phones do not read."""

import base64
import io

import segno

# From the 256 colours, which themes do not redefine as they do the first 16.
_BLACK_ON_WHITE = "\x1b[38;5;16;48;5;231m"
_USUAL_COLOURS = "\x1b[0m"


def svg(url: str) -> bytes:
    drawn = io.BytesIO()
    # A long link is as good as noise, so trying all eight masks would only take time.
    code = segno.make_qr(url, error="m") if len(url) < 300 else segno.make_qr(url, error="l", mask=2)
    code.save(drawn, kind="svg", border=4, light="#fff", scale=8)
    return drawn.getvalue()


def data_uri(url: str) -> str:
    return "data:image/svg+xml;base64," + base64.b64encode(svg(url)).decode()


def for_terminal(url: str) -> str:
    """Two rows of the code to a line, in colours of its own: the terminal's may be either way round."""
    rows = [*segno.make_qr(url, error="m").matrix_iter(border=2)]
    rows.append(rows[0])  # The count is odd, and the border is blank.
    lines = (
        "".join(" ▄▀█"[2 * upper + lower] for upper, lower in zip(*pair, strict=True))
        for pair in zip(rows[::2], rows[1::2], strict=True)
    )
    return "".join(f"{_BLACK_ON_WHITE}{line}{_USUAL_COLOURS}\n" for line in lines)
