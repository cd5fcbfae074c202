"""Every refusal that the source can raise has its sentence, in both languages."""

import ast
import re
from pathlib import Path
from typing import get_args

import pytest

import fildefer
from fildefer import text
from fildefer.core.game import Feature

SOURCE = Path(fildefer.__file__).parent
# Functions that pass a code on to a refusal, and the code's place among their arguments.
FORWARDERS = {"refuse": 0, "_unexpected": 0, "_make_failure": 0, "only": 1}
# What each code that is put together at run time can come to.
TEMPLATES = {
    "f'no_{feature}'": {f"no_{feature}" for feature in get_args(Feature)},
    "f'{self.phase}_due'": {"place_due", "anchor_due", "thread_due"},
    "f'file_is_{found.lastgroup}'": {f"file_is_{kind}" for kind in ("pdf", "archive", "picture", "backup")},
}


def called_name(call):
    return getattr(call.func, "id", None) or getattr(call.func, "attr", None)


def refusal_classes(modules):
    classes = [node for module in modules for node in ast.walk(module) if isinstance(node, ast.ClassDef)]
    found = [node for node in classes if node.name == "Refusal"]
    for parent in found:
        found += [node for node in classes if parent.name in map(ast.unparse, node.bases)]
    return found


def values(node, scopes):
    """Every code that an expression can give. One that only passes on another refusal's code gives none."""
    match node:
        case ast.Constant(value=str(code)):
            return {code}
        case ast.IfExp():
            return values(node.body, scopes) | values(node.orelse, scopes)
        case ast.JoinedStr() if ast.unparse(node) in TEMPLATES:
            return TEMPLATES[ast.unparse(node)]
        case ast.Attribute(attr="code"):
            return set()
        case ast.Dict():
            return set().union(*(values(value, scopes) for value in node.values))
        case ast.Subscript():
            return values(node.value, scopes)
        case ast.Call(func=ast.Attribute(attr="get", value=mapping)):
            return set().union(*(values(each, scopes) for each in (mapping, *node.args[1:])))
        case ast.Name():
            return values_of_name(node, scopes)
    pytest.fail(f"Line {node.lineno}: which codes can `{ast.unparse(node)}` give? Say so in TEMPLATES.")


def values_of_name(name, scopes):
    for scope in scopes:
        sources, is_bound = [], False
        for node in ast.walk(scope):
            if isinstance(node, ast.Assign) and name.id in map(ast.unparse, node.targets):
                # An assignment may read the name's earlier value.
                sources += [] if name in ast.walk(node) else [node.value]
                is_bound = True
            elif isinstance(node, ast.arguments) and name.id in (
                each.arg for each in node.posonlyargs + node.args
            ):
                assert scope.name in (*FORWARDERS, "__init__"), f"Add {scope.name} to FORWARDERS."
                sources += [default for default in node.defaults if isinstance(default, ast.Constant)]
                is_bound = True
        if is_bound:
            return set().union(*(values(source, scopes) for source in sources))
    pytest.fail(f"Line {name.lineno}: `{name.id}` is not assigned in a way that this test can follow.")


def calls(node, scopes):
    """Each call under `node`, with the definitions around it, the innermost first."""
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.Call):
            yield child, scopes
        is_scope = isinstance(child, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef)
        yield from calls(child, (child, *scopes) if is_scope else scopes)


@pytest.fixture(scope="module")
def raised():
    """Each (code, the names of the details given with it, or None if they cannot be told)."""
    modules = [ast.parse(path.read_bytes(), path) for path in SOURCE.rglob("*.py")]
    classes = refusal_classes(modules)
    with_own_code = [node for node in classes[1:] if "super().__init__" in ast.unparse(node)]
    places = FORWARDERS | {node.name: 0 for node in classes if node not in with_own_code}
    found = []
    for call, scopes in (each for module in modules for each in calls(module, (module,))):
        is_own_code = called_name(call) == "__init__" and any(scope in with_own_code for scope in scopes)
        place = 0 if is_own_code else places.get(called_name(call))
        if place is not None and place < len(call.args):
            details = {keyword.arg for keyword in call.keywords}
            is_whole = None not in details and called_name(call) not in (
                "_unexpected",
                "_make_failure",
                "only",
            )
            found += [(code, details if is_whole else None) for code in values(call.args[place], scopes)]
    return found


def raised_by_pages():
    scripts = (path.read_text("utf-8") for path in SOURCE.rglob("*.js"))
    return {code for script in scripts for code in re.findall(r'new Refusal\(\s*"(\w+)"', script)}


@pytest.mark.parametrize("language", text.LANGUAGES)
def test_every_refusal_has_its_sentence(raised, language):
    codes = {code for code, _ in raised}
    assert codes >= {"table_full", "anchor_due", "no_kit", "request_field_empty", "busy", "unknown_option"}
    assert sorted(code for code in codes if f"error.{code}" not in text.catalogue(language)) == []
    in_browsers = text.browser_catalogue(language)
    assert sorted(code for code in raised_by_pages() if f"error.{code}" not in in_browsers) == []


def test_every_refusal_brings_the_details_that_its_sentence_names(raised):
    def named(code):
        return set(re.findall(r"\{(\w+)\}", str(text.catalogue("en").get(f"error.{code}"))))

    lacking = [code for code, details in raised if details is not None and not named(code) <= details]
    assert set(lacking) <= {"bot_illegal_move"}  # Its `rule` is added once it is made.
