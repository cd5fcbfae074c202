"""Who may send a large body. This is checked before the body is read."""

import re

from starlette.datastructures import State
from starlette.requests import HTTPConnection

from fildefer.core.errors import Refusal
from fildefer.server.http.context import token_of
from fildefer.tables.keys import hash_token

_TABLE = re.compile(r"/(?:api|ui)/tables/(?!summaries$)([^/]+)")
_CLASS = re.compile(r"/ui/classes/([^/]+)")


async def check_sender(connection: HTTPConnection, state: State) -> None:
    """Refuse a request to a table or a class that does not exist, or does not know the token."""
    path, token = connection.scope["path"], token_of(connection)
    if found := _TABLE.match(path):
        table = await state.services.tables.get(found[1])
        if not table.is_owner(token) and table.seat_with(hash_token(token)) is None:
            raise Refusal("wrong_token")
    elif found := _CLASS.match(path):
        await state.classes.store.check_known(found[1], token)
