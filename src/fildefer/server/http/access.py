"""Who a request comes from, and so what it may read and send, and whom it counts against."""

import re
from contextlib import suppress

from starlette.requests import HTTPConnection

from fildefer.classrooms.classroom import Classroom
from fildefer.classrooms.views import Viewer
from fildefer.core.errors import Refusal
from fildefer.server.classes.store import skipping_lost_table
from fildefer.server.http.context import token_of
from fildefer.server.http.limits import address_of
from fildefer.server.live.services import Services
from fildefer.tables.keys import hash_token

_TABLE = re.compile(r"/(?:api|ui)/tables/(?!summaries$)([^/]+)(/moves$)?")
_CLASS = re.compile(r"/ui/classes/([^/]+)")


async def identify(connection: HTTPConnection, class_id: str, token: str) -> bool:
    """Whether the token is the teacher's or a member's."""
    return admit(connection, await connection.app.state.classes.store.get(class_id), Viewer.from_token(token))


def admit(connection: HTTPConnection, room: Classroom, viewer: Viewer) -> bool:
    """As `identify`. A school has one address, so from now on the request counts against whoever sent it."""
    pupil, is_member = room.holder_of(viewer.token_hash), viewer.belongs_to(room)
    who = pupil.id if pupil else "teacher" if is_member else address_of(connection)
    connection.scope["payer"] = f"{room.id} {who}"
    return is_member


async def find_class(services: Services, table_id: str) -> str | None:
    """The id of the table's class. One that is missing or damaged is for its route to refuse."""
    with skipping_lost_table():
        return (await services.tables.get_cached(table_id)).class_id
    return None


async def check_reader(connection: HTTPConnection) -> None:
    """Refuse a request about a class's table from outside the class. A move needs its seat's token anyway."""
    found = _TABLE.match(connection.scope["path"])
    class_id = found and not found[2] and await find_class(connection.app.state.services, found[1])
    if class_id and not await identify(connection, class_id, token_of(connection)):
        raise Refusal("not_in_class")


async def may_read(connection: HTTPConnection, class_id: str | None, token: str) -> bool:
    """Whether the holder of a token may be told of a table in this class, or in none."""
    with suppress(Refusal):
        return class_id is None or await identify(connection, class_id, token)
    return False


async def check_sender(connection: HTTPConnection) -> None:
    """Before a large body is read: refuse one for a table or a class that does not know the token."""
    path, token = connection.scope["path"], token_of(connection)
    if found := _TABLE.match(path):
        table = await connection.app.state.services.tables.get(found[1])
        if not table.is_owner(token) and table.seat_with(hash_token(token)) is None:
            raise Refusal("wrong_token")
    elif (found := _CLASS.match(path)) and not await identify(connection, found[1], token):
        raise Refusal("not_in_class")
