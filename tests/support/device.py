"""The static site's back end with no browser: what `pages/local/requests.js` does, on a dictionary."""

import json

from fildefer.site.local import backup, routes


def through_json(value):
    return json.loads(json.dumps(value))


class Device:
    def __init__(self, rows=(), values=()):
        self.rows = {row["id"]: row for row in rows}
        self.values = dict(values)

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
        self._store(outcome["writes"])
        return outcome["status"], json.loads(outcome["text"])

    def _store(self, writes):
        self.rows |= {write["id"]: write["row"] for write in writes}
        self.rows = {table_id: row for table_id, row in self.rows.items() if row}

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
        held = {"stored": self.values, "games": list(self.rows.values())}
        return json.dumps({"format": 1, "kind": "fildefer-backup", **held}).encode()

    def restore(self, content):
        """The counts of its games, or the code of a refusal."""
        merge = through_json(
            backup.answer(content, *through_json([[*self.rows.values()], self.values]), "en")
        )
        if "refusal" in merge:
            return merge["refusal"]["code"]
        self._store(merge["writes"])
        self.values = {
            key: value for key, value in (self.values | merge["values"]).items() if value is not None
        }
        return merge["counts"]

    def count_games(self):
        """As `pages/rivals/tally.js` does."""
        for table_id, row in self.rows.items():
            summary = row["summary"]
            if summary["winners"] and summary["is_unaided"]:
                result = {"game": summary["game"], "outcome": summary["winners"], "at": row["updated_at"]}
                self.values.setdefault(f"rival.{table_id}", result)

    def list_results(self):
        return sorted(value["at"] for key, value in self.values.items() if key.startswith("rival."))

    def list_answers(self, table_id):
        return self.values.get(f"practice.table.{table_id}", {"answers": []})["answers"]

    def add_answer(self, table_id, at):
        self.values[f"practice.table.{table_id}"] = {"answers": [*self.list_answers(table_id), {"at": at}]}
