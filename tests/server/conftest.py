import pytest

from support.postgres import Postgres
from support.server_games import serving

DATABASES = ["sqlite", "postgres"]


@pytest.fixture(scope="session")
def postgres():
    with Postgres() as running:
        yield running


@pytest.fixture(params=DATABASES)
def db(request, tmp_path):
    """The URL of an empty database of each kind."""
    if request.param == "sqlite":
        return f"sqlite:///{tmp_path / 'games.db'}"
    return request.getfixturevalue("postgres").new_database()


def _shared(folder, db=None):
    with serving(folder, bots=["first", "last"], db=db) as running:
        yield running
    assert "Traceback" not in running.log, running.log


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    yield from _shared(tmp_path_factory.mktemp("sqlite"))


@pytest.fixture(scope="session")
def postgres_server(tmp_path_factory, postgres):
    yield from _shared(tmp_path_factory.mktemp("postgres"), postgres.new_database())


@pytest.fixture(params=DATABASES)
def either_server(request):
    """The shared server on each kind of database."""
    return request.getfixturevalue("server" if request.param == "sqlite" else "postgres_server")
