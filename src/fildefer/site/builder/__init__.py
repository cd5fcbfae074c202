"""Builds the static site. `site.build` does it all."""
