"""The print-and-play kits, as vector PDF. `kit.build` is the way in."""
