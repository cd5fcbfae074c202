"""The two sets of inks."""

from dataclasses import dataclass

WHITE = "#ffffff"
BLACK = "#000000"


@dataclass(frozen=True)
class Palette:
    """The defaults are the screen's colours by day."""

    has_colour: bool = True
    ink: str = "#27211b"
    soft: str = "#5c5041"
    line: str = "#a8956f"
    grid: str = "#ece2ca"
    draft: str = "#35597a"
    accent: str = "#8f3323"
    panel: str = "#fbf5e6"
    band: str = "#f1e7d0"
    iron: str = "#2c3136"
    on_iron: str = "#f6edd8"
    brass: str = "#c79a3d"
    brass_light: str = "#efd388"
    brass_dark: str = "#8a6420"
    wood: str = "#ecd3a8"
    grain: str = "#e2c493"
    wood_dark: str = "#7d5229"
    string_peg: str = "#a9d6f0"
    seats: tuple[str, ...] = ("#a93a28", "#1f5c96", "#2d6e45", "#8a5a00", "#74418f", "#44525c")


COLOUR = Palette()

# A photocopier drops pale tints and muddies dark ones, so this has black lines and no fills.
INK_SAVING = Palette(
    has_colour=False,
    ink=BLACK,
    soft=BLACK,
    line=BLACK,
    grid=WHITE,
    draft=BLACK,
    accent=BLACK,
    panel=WHITE,
    band=WHITE,
    iron=WHITE,
    on_iron=BLACK,
    brass=WHITE,
    brass_light=WHITE,
    brass_dark=BLACK,
    wood=WHITE,
    grain=WHITE,
    wood_dark=BLACK,
    string_peg=WHITE,
    seats=(BLACK,) * 6,
)
