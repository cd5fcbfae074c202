"""The licences of all that the site bundles, as one page."""

import html
import zipfile
from collections.abc import Iterator
from importlib import metadata

from fildefer import pages
from fildefer.site.builder import downloads

# Pyodide is one binary, and its package has no licence files. By part: its licence, its holders, its source.
_IN_PYODIDE = {
    f"Pyodide {downloads.PYODIDE_VERSION}, with hiwire": (
        "MPL-2.0",
        "the Pyodide contributors and Mozilla",
        "https://github.com/pyodide/pyodide",
    ),
    f"Python {downloads.PYTHON_VERSION}, without its docstrings and some modules": (
        "Python-2.0.1",
        "2001 Python Software Foundation; 2000 BeOpen.com; 1995-2001 Corporation for National Research"
        " Initiatives; 1991-1995 Stichting Mathematisch Centrum, Amsterdam. All rights reserved",
        "https://github.com/python/cpython",
    ),
    "Emscripten": ("MIT", "the Emscripten authors", "https://github.com/emscripten-core/emscripten"),
    "musl": ("MIT", "Rich Felker and others", "https://musl.libc.org"),
    "LLVM's runtime libraries": ("Apache-2.0 WITH LLVM-exception", "their authors", "https://llvm.org"),
    "mimalloc": ("MIT", "Microsoft Corporation, Daan Leijen", "https://github.com/microsoft/mimalloc"),
    "MiniLZ4": ("MIT", "2012 Pierre Curto", "https://github.com/pierrec/node-lz4"),
    "Python's SipHash": ("MIT", "2013 Marek Majkowski", "https://github.com/majek/csiphash"),
    "Python's dtoa": ("dtoa", "1991, 2000, 2001 by Lucent Technologies", "https://www.netlib.org/fp"),
    "libffi": ("MIT", "Anthony Green, Red Hat, Inc and others", "https://github.com/libffi/libffi"),
    "Expat": (
        "MIT",
        "Thai Open Source Software Center Ltd, Clark Cooper and the Expat maintainers",
        "https://libexpat.github.io",
    ),
    "HACL*": (
        "MIT",
        "INRIA, CMU, Microsoft Corporation and others",
        "https://github.com/hacl-star/hacl-star",
    ),
    "error-stack-parser": ("MIT", "Eric Wendelin and others", "https://github.com/stacktracejs"),
    "mpdecimal": ("BSD-2-Clause", "Stefan Krah", "https://www.bytereef.org/mpdecimal"),
    "Zstandard": ("BSD-3-Clause", "Meta Platforms, Inc. and affiliates", "https://github.com/facebook/zstd"),
    "zlib": ("Zlib", "Jean-loup Gailly and Mark Adler", "https://zlib.net"),
    "bzip2": ("bzip2-1.0.6", "Julian R Seward", "https://sourceware.org/bzip2"),
    "SQLite": ("blessing", "disclaimed", "https://sqlite.org"),
    "The Unicode Character Database": ("Unicode-3.0", "Unicode, Inc", "https://www.unicode.org"),
}
# Numba's own code for arithmetic and arrays is compiled into the kernels.
_INSTALLED = {
    "fildefer": "Fil de Fer",
    "babel": "Babel",
    "charset_normalizer": "Charset Normalizer",
    "segno": "Segno",
    "xlsxwriter": "XlsxWriter",
    "numba": "Numba",
}


def licences_page() -> bytes:
    """An HTML page with each notice in full."""
    sections = "".join(
        f"<h2>{html.escape(title)}</h2>\n<pre>{html.escape(notice.strip())}</pre>\n"
        for title, notice in _notices()
    )
    return (
        '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        '<meta name="color-scheme" content="light dark">\n'
        '<link rel="icon" href="static/pages/art/icon.svg">\n'
        "<title>Licences · Fil de Fer</title>\n"
        "<style>body { max-width: 50rem; margin: auto; padding: 1rem; overflow-wrap: anywhere }"
        " pre { white-space: pre-wrap }</style>\n"
        f'<main>\n<p><a href="../index.html">Fil de Fer</a></p>\n<h1>Licences</h1>\n{sections}</main>\n'
    ).encode()


def _notices() -> Iterator[tuple[str, str]]:
    for package, title in _INSTALLED.items():
        files = [file for file in metadata.files(package) or () if file.name.startswith("LICEN")]
        if not files:
            raise FileNotFoundError(f"{package} was installed without its licence")
        yield title, "\n\n".join(file.read_text("utf-8") for file in files)
    yield "Source Serif Pro", pages.FONT_LICENCE.read_text("utf-8")
    with zipfile.ZipFile(downloads.numpy_wheel()) as wheel:
        names = [name for name in wheel.namelist() if ".dist-info/licenses/" in name and name[-1] != "/"]
        texts = (f"{name.partition('/licenses/')[2]}\n\n{wheel.read(name).decode()}" for name in names)
        yield f"NumPy {downloads.NUMPY_VERSION}", "\n\n".join(texts)
    for title, (licence, holders, source) in _IN_PYODIDE.items():
        yield title, f"Copyright {holders}.\nLicence: {licence}, given below.\nSource: {source}"
    yield "XZ Utils' liblzma 5.2.2", "In the public domain.\nSource: https://tukaani.org/xz"
    # Zig carries libc++, whose licence has the exception.
    llvm = next(file for file in metadata.files("ziglang") or () if file.match("libcxx/LICENSE.TXT"))
    yield "Apache-2.0 WITH LLVM-exception", llvm.read_text("utf-8")
    yield from downloads.licence_texts().items()
