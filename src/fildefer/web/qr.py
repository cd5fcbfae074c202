"""QR codes. Always dark on white and never Micro QR, which phones do not read."""

import base64
import io

import segno


def svg(url: str) -> bytes:
    drawn = io.BytesIO()
    segno.make_qr(url, error="m").save(drawn, kind="svg", border=4, light="#fff", scale=8)
    return drawn.getvalue()


def data_uri(url: str) -> str:
    return "data:image/svg+xml;base64," + base64.b64encode(svg(url)).decode()


def for_terminal(url: str) -> str:
    drawn = io.StringIO()
    segno.make_qr(url, error="m").terminal(drawn, border=2, compact=True)
    return drawn.getvalue()
