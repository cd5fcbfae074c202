"""The static site's back end with no browser: what `pages/local/requests.js` does, on a dictionary."""

import json

from fildefer.site.local import routes


def through_json(value):
    return json.loads(json.dumps(value))


class Device:
    def __init__(self, rows=()):
        self.rows = {row["id"]: row for row in rows}

    def send(self, method, path, body=None, token=None, language="en"):
        """The status and the data of the answer."""
        asked = {"method": method, "path": path, "token": token, "language": language}
        body = body if isinstance(body, bytes) else through_json(body)
        given = {}
        while True:
            outcome = through_json(routes.answer(asked, body, given))
            touched = [outcome.get("needs"), *(write["id"] for write in outcome.get("writes", ()))]
            unread = [each for each in touched if each and given.get(each) != self.rows.get(each)]
            if "status" in outcome and not unread:
                break
            given |= {each: self.rows.get(each) for each in touched if each}
        for write in outcome["writes"]:
            self.rows[write["id"]] = write["row"]
        self.rows = {table_id: row for table_id, row in self.rows.items() if row}
        return outcome["status"], json.loads(outcome["text"])

    def ask(self, method, path, body=None, token=None):
        """The data of an answer that must not be a refusal."""
        status, data = self.send(method, path, body, token)
        assert status < 400, data
        return data

    def view(self, table_id):
        return self.ask("GET", f"api/tables/{table_id}")

    def play(self, table_id, *moves):
        view = self.view(table_id)
        token = self.rows[table_id]["keys"]["tokens"][str(view["to_move"])]
        return self.ask(
            "POST", f"api/tables/{table_id}/moves", {"version": view["version"], "moves": moves}, token
        )

    def work(self, table_id):
        """Play the table's bots and give its verdicts, until it waits for a person."""
        while owed := self.rows[table_id]["owed"]:
            thought = self.ask("POST", f"device/tables/{table_id}/think", {"owed": owed})
            self.ask("POST", f"device/tables/{table_id}/apply", {"owed": owed, "result": thought["result"]})

    def backup(self):
        games = list(self.rows.values())
        return json.dumps({"format": 1, "kind": "fildefer-backup", "stored": {}, "games": games}).encode()
