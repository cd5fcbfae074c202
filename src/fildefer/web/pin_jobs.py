"""Moved to `fildefer.workers.pin_jobs`."""

from fildefer.workers.pin_jobs import drawn as drawn
