"""`fildefer site`, and the folder that it writes."""

import gzip
import json
import re
import shutil
import sys
import types
from pathlib import Path

import pytest

from fildefer import pages
from fildefer.core.errors import Refusal
from fildefer.site.builder import downloads, output, ready_made, sources, tools
from fildefer.text import LANGUAGES, say
from support import cli
from support.site import OTHER_SERVER, FileHost, built_site, release_in, stand_in_kits


def contents(folder):
    return {
        path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()
    }


def test_building_over_a_site_leaves_only_the_new_release_and_the_owners_files(tmp_path):
    folder = shutil.copytree(built_site(), tmp_path / "my site")
    own = {"CNAME": b"games.example.org", "files/notes.txt": b"mine", "release-notes/a.txt": b"mine"}
    own[".gitattributes"] = b"* text=auto"
    for name, content in (own | {"files/library-0123456789ab.data": b"old"}).items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_bytes(content)

    with stand_in_kits():
        outcome = cli.run("site", "-o", folder, "--server", f" {OTHER_SERVER}#/ ")

    assert (outcome.status, outcome.err) == (0, "")
    assert "http.server --directory" in outcome.out
    # The same sources give the same files.
    assert contents(folder) == contents(built_site(OTHER_SERVER)) | own
    assert release_in(built_site(OTHER_SERVER)) != release_in(built_site())
    assert OTHER_SERVER in next(folder.glob("release-*/answers/config.json")).read_text("utf-8")


@pytest.mark.parametrize("name", ["index.html", ".profile", "files/photo.jpg"])
def test_a_folder_in_use_is_left_alone(name, tmp_path):
    (tmp_path / name).parent.mkdir(exist_ok=True)
    (tmp_path / name).write_bytes(b"mine")
    assert "holds other files" in cli.run("site", "-o", tmp_path).err
    assert "not a folder" in cli.run("site", "-o", tmp_path / name).err
    assert "not a folder" in cli.run("site", "-o", "-").err
    assert contents(tmp_path) == {name: b"mine"}


def test_a_new_repository_counts_as_empty_and_a_build_cut_short_can_be_run_again(tmp_path):
    (tmp_path / ".git").mkdir()
    with pytest.raises(TypeError):
        output.write_site(tmp_path, {"files/a.bin": b"a", "index.html": None})
    output.write_site(tmp_path, {"files/a.bin": b"a", "index.html": b"page"})
    assert sorted(contents(tmp_path)) == [
        ".gitattributes",
        output.MARKER,
        "files/.gitattributes",
        "files/a.bin",
        "index.html",
    ]


@pytest.mark.parametrize(
    "address",
    [
        "games.example.org",
        "javascript:alert(1)",
        "https://",
        "https://a:b@c.org",
        "http://a.org:x",
        "http://a/?b",
    ],
)
def test_a_server_needs_a_web_address(address, tmp_path):
    outcome = cli.run("site", "-o", tmp_path / "site", "--server", address)
    assert (outcome.status, outcome.out) == (2, "")
    assert outcome.err.startswith("--server") and "is not a server’s address" in outcome.err
    assert not (tmp_path / "site").exists()


def test_without_its_extra_the_command_says_how_to_get_it(tmp_path, monkeypatch):
    monkeypatch.setattr(tools, "find_spec", lambda name: name != "ziglang")
    outcome = cli.run("site", "-o", tmp_path / "site")
    assert outcome.status == 2
    assert "ziglang" in outcome.err and 'pip install ".[site]"' in outcome.err


def test_a_download_with_the_wrong_hash_is_neither_used_nor_kept(tmp_path, monkeypatch):
    def install(*_, folder, **__):
        (folder / "node_modules" / "pyodide").mkdir(parents=True)
        (folder / "node_modules" / "pyodide" / "pyodide.mjs").write_text("something else")

    monkeypatch.setenv("FILDEFER_SITE_CACHE", str(tmp_path))
    monkeypatch.setattr(downloads.tools, "deno", install)
    with pytest.raises(Refusal, match="site_wrong_hash"):
        downloads.pyodide()
    assert list(tmp_path.iterdir()) == []


def test_pyodide_comes_from_the_users_own_registry(tmp_path, monkeypatch):
    pytest.importorskip("deno")
    with FileHost(tmp_path / "nothing", "/mirror/") as registry:
        monkeypatch.setenv("NPM_CONFIG_REGISTRY", registry.url)
        monkeypatch.setenv("FILDEFER_SITE_CACHE", str(tmp_path / "cache"))
        asked = []
        registry.content = lambda name: asked.append(name) or b"{}"
        with pytest.raises(Refusal, match="site_download_failed"):
            downloads.pyodide()
    assert set(asked) == {"pyodide"}


def test_a_step_is_redone_only_when_its_inputs_change(tmp_path, monkeypatch):
    monkeypatch.setenv("FILDEFER_SITE_CACHE", str(tmp_path / "cache"))
    source, made = tmp_path / "source.py", []
    for text in ("one", "one", "two", "one"):
        source.write_text(text)
        tools.cached("step", [source], lambda _, text=text: made.append(text))
    assert made == ["one", "two"]


def test_the_download_is_at_most_eleven_megabytes_without_the_kits():
    files = {name: content for name, content in contents(built_site()).items() if not name.endswith(".pdf")}
    sizes = [
        len(content if name.endswith(".bin") else gzip.compress(content)) for name, content in files.items()
    ]
    assert 5e6 < sum(sizes) <= 11e6


def test_the_site_carries_its_licences_and_nothing_of_the_computer_that_built_it():
    files = contents(built_site())
    licences = files[f"release-{release_in(built_site())}/licences.html"].decode()
    for words in (
        "Mozilla Public License Version 2.0",
        "PYTHON SOFTWARE FOUNDATION LICENSE",
        "NumPy Developers",
        "Babel Team",
        "SIL OPEN FONT LICENSE",
        "Anaconda",
        *("mimalloc", "MiniLZ4", "SipHash", "David M. Gay", "LLVM Exceptions", "TAHRI", "Lars Heuer"),
        (sources.PACKAGE.parents[1] / "LICENSE").read_text("utf-8").splitlines()[2],
    ):
        assert words.lower() in licences.lower()
    unpacked = (
        gzip.decompress(content) if name.endswith(".bin") else content for name, content in files.items()
    )
    assert not any(str(sources.PACKAGE).encode() in content for content in unpacked)


def test_every_file_has_an_extension_that_hosts_know_and_git_leaves_it_alone():
    files = contents(built_site())
    kinds = {name.rpartition(".")[2] for name in files}
    assert kinds == {"bin", "css", "gitattributes", "html", "js", "json", "otf", "pdf", "png", "svg", "txt"}
    assert files[".gitattributes"] == files["files/.gitattributes"] == b"* -text\n"


def test_a_kit_is_made_for_each_way_to_play_language_paper_and_ink():
    kits = ready_made.kits()
    assert sorted(kits) == sorted(name for name, _ in ready_made.list_kits())
    assert len(set(kits.values())) == 32
    assert all(kit.startswith(b"%PDF") for kit in kits.values())


def test_the_manifest_names_icons_of_the_sizes_that_it_says():
    manifest = json.loads((built_site() / "manifest.json").read_bytes())
    assert {(icon["sizes"], icon["purpose"]) for icon in manifest["icons"]} >= {
        ("192x192", "any"),
        ("512x512", "any"),
        ("512x512", "maskable"),
    }
    for icon in manifest["icons"]:
        header = (built_site() / icon["src"]).read_bytes()
        assert icon["sizes"] == f"{int.from_bytes(header[16:20])}x{int.from_bytes(header[20:24])}"
    page = (built_site() / "index.html").read_text("utf-8")
    named = re.findall(r'(?:href|src)="([^"]+)"', page)
    assert [name for name in named if not (built_site() / name).is_file()] == []


def test_the_browser_gets_the_games_and_their_data_but_no_server():
    files = sources.read_own_files()
    assert {"fildefer/tour/boards/eiffel.toml", "fildefer/text/fr/pages.json"} <= set(files)
    unwanted = r"fildefer/(cli|server/(live|storage)|site/builder|\w+/pages)/"
    assert [name for name in files if re.match(unwanted, name)] == []


def test_a_first_turn_downloads_no_grammar_class_backup_or_kernel():
    (part,) = built_site().glob("files/games-*")
    names = [name for name, _ in json.loads(gzip.decompress(part.read_bytes()).partition(b"\n")[0])]
    assert "fildefer/tables/play.pyc" in names
    later = r"french/(marking|questions|sentences)|classrooms/|backup|kernels"
    assert [name for name in names if re.search(later, name)] == []


def test_a_library_that_is_left_out_comes_back_when_the_package_uses_it(monkeypatch):
    assert {"numpy.fft", "sqlite3"} <= set(sources.list_left_out())
    monkeypatch.setattr(sources, "find_imports", lambda _: {"numpy.fft", "sqlite3.dbapi2"})
    assert not {"numpy.fft", "sqlite3"} & set(sources.list_left_out())


def test_a_kernel_that_python_calls_is_found_and_must_have_been_warmed_up(tmp_path, monkeypatch):
    compiler = pytest.importorskip("fildefer.site.builder.compile_kernels")
    source = """
from fildefer.core.jit import kernel
from fildefer.tour.kernels import rules

@kernel
def inner(): return 1

@kernel
def outer(): return inner()

def caller():
    from fildefer.tour.kernels.chance import below as renamed
    return outer(), rules.unpack(1), renamed
"""
    module = types.ModuleType("later")
    module.__file__ = str(tmp_path / "later.py")
    (tmp_path / "later.py").write_text(source)
    monkeypatch.setitem(sys.modules, "later", module)
    exec(compile(source, module.__file__, "exec"), vars(module))
    assert {found.__name__ for found in compiler.entries(module)} == {"outer", "unpack", "below"}
    with pytest.raises(SystemExit, match=r"later\.outer.*warm_up"):
        compiler.overloads(module.outer)


def test_the_styles_and_the_promise_of_browsers_agree():
    """Chrome has a bare `mask` only from 120."""
    for name, path in pages.list_files().items():
        if name.endswith(".css"):
            rules = path.read_text("utf-8")
            assert re.findall(r" (mask[\w-]*:.*)", rules) == re.findall(r"-webkit-(mask[\w-]*:.*)", rules), (
                name
            )
    manual = (Path(__file__).parents[2] / "docs" / "site.md").read_text("utf-8")
    for promise in (manual, *(say(language, "site.too_old") for language in LANGUAGES)):
        assert re.search(r"Edge 112, Firefox 125\W+(ou )?Safari 16\.4", promise)
