"""Whatever a page sends to an operation, it is answered or refused, and the table can still be read."""

from hypothesis import given, settings
from hypothesis import strategies as st

from fildefer.operations import list_operations
from support.device import Device
from support.pure_tables import ADA, BOT, OPEN, OWNER, ROLL
from support.server_games import record

# Those that think would load the kernels, and their arguments are of the same kinds.
QUICK = [each for each in list_operations() if not each.thinks and not each.takes_file]
PLAUSIBLE = [None, True, False, -1, 0, 1, 2, 10**30, 0.5, "", "easy", "tour", "Ada", "n" * 22, "\ud800", {}]
VALUES = st.sampled_from([*PLAUSIBLE, [], ["pool"], [ROLL], [ADA, BOT, OPEN], record(players=3)])


@settings(max_examples=30)
@given(st.data())
def test_no_request_breaks_an_operation_or_a_table(data):
    device = Device()
    asked = {"record": record(players=3), "seats": [ADA, BOT, OPEN], "owner_token": OWNER, "own_dice": True}
    made = device.ask("POST", "ui/tables", asked)
    for operation in data.draw(st.permutations(QUICK)):
        method, path = operation.route.split()
        if method == "DELETE":
            continue
        parts = dict.fromkeys(operation.parameters, "pin") | {"table_id": made["id"]}
        path = path.format_map(parts | {"seat": data.draw(st.integers(-1, 3))})
        left = {name: VALUES for name in operation.parameters if f"{{{name}}}" not in operation.route}
        required = {name: left.pop(name) for name in operation.required & left.keys()}
        body = data.draw(st.fixed_dictionaries(dict(sorted(required.items())), optional=left))
        token = data.draw(st.sampled_from([None, OWNER, made["tokens"][0]]))
        assert device.send(method, path, body, token)[0] < 500
    assert device.ask("GET", f"ui/tables/{made['id']}/history")["view"]["id"] == made["id"]
