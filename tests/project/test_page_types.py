"""The pages' types follow Python's, so that tsc refuses a page that reads what is not sent."""

import subprocess
from pathlib import Path
from typing import Generic, Literal, NamedTuple, NotRequired, TypedDict, TypeVar

import pytest

from fildefer.core.operations import Encoded, Short
from scripts import page_types
from support.programs import require

T = TypeVar("T")
TSC = Path(__file__).parents[2] / "node_modules" / "typescript" / "bin" / "tsc"


class Pair(NamedTuple):
    word: str
    count: int


@pytest.mark.parametrize(
    ("kind", "spelt"),
    [
        (int | float | None, "number | null"),
        (list[Short | None], "Array<string | null>"),
        (tuple[bool, ...], "Array<boolean>"),
        (dict[int, Pair], "Record<string, [string, number]>"),
        (Encoded[Literal["idle", True]], '"idle" | true'),
    ],
)
def test_a_type_is_spelt_as_json_gives_it(kind, spelt):
    assert page_types.Declarations().spell(kind) == spelt


def test_a_typed_dict_is_declared_in_its_package_and_a_namesake_is_refused():
    def declare():
        class Box(TypedDict, Generic[T]):
            held: T
            label: NotRequired[str]

        Box.__module__ = "fildefer.tour.scene"
        return Box

    declared = page_types.Declarations()
    assert declared.spell(declare()[int]) == 'import("fildefer/tour").Box<number>'
    assert declared.packages == {"tour": {"Box": '<T = any> = { "held": T; "label"?: string }'}}
    with pytest.raises(SystemExit, match="two types called Box"):
        declared.spell(declare())


def test_tsc_refuses_a_field_an_argument_or_a_route_that_python_lacks(tmp_path):
    (tmp_path / "types.d.ts").write_text(page_types.write_types(), "utf-8")
    lines = [
        'type Pace = import("fildefer").Routes["POST ui/tables/{table_id}/pace"];',
        'const asked: Pace["takes"] = { table_id: "", pace: "slow" };',
        'type Seat = Pace["gives"]["seats"][0]["person"];',
        'type Renamed = Pace["gives"]["players"];',
        'const misspelt: Pace["takes"] = { table_id: "", speed: "slow" };',
        'type Missing = import("fildefer").Routes["POST ui/tables/{table_id}/speed"];',
    ]
    (tmp_path / "page.ts").write_text("\n".join(lines))
    (tmp_path / "tsconfig.json").write_text(
        '{"compilerOptions": {"noEmit": true, "strict": true, "types": []}}'
    )
    found = subprocess.run([require("node"), TSC], cwd=tmp_path, capture_output=True, text=True).stdout
    assert [line[:10] for line in found.splitlines() if "error" in line] == [
        f"page.ts({n}," for n in (4, 5, 6)
    ]
