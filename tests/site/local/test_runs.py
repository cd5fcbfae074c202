import pytest

from fildefer.site.local import routes


def test_a_short_job_does_not_wait_for_a_long_one_and_a_failed_one_starts_afresh(monkeypatch):
    monkeypatch.setattr(routes, "SLICE_SECONDS", 0)
    failures = [OSError()]

    def count(slices):
        yield from [None] * slices
        if slices == 1 and failures:
            raise failures.pop()
        return slices

    def ask(slices):
        try:
            return routes.run_slice(("count", slices), lambda: count(slices))
        except routes.Unfinished:
            return None

    assert [ask(3), ask(1)] == [None, None]
    with pytest.raises(OSError):
        ask(1)
    assert [ask(3), ask(1), ask(1), ask(3), ask(3), ask(3)] == [None, None, 1, None, 3, 3]
