"""Origin, Host, the security headers and the static files."""

import pytest
from websockets.exceptions import InvalidStatus

from support.server_games import ADA, LEO, refusal

NEW_TABLE = {"game": "pin", "seats": [ADA, LEO]}


@pytest.mark.parametrize("origin", ["http://elsewhere.test", "null", "http://127.0.0.1:1", "http://[", ""])
def test_another_sites_page_can_neither_write_nor_listen(server, origin):
    answer = server.http.post("/api/tables", json=NEW_TABLE, headers={"Origin": origin})
    assert refusal(answer) == (403, "wrong_origin")
    assert "access-control-allow-origin" not in answer.headers
    with pytest.raises(InvalidStatus, match="403"), server.create().watch(origin=origin):
        pass


def test_our_own_page_can_do_both(server):
    assert server.http.post("/api/tables", json=NEW_TABLE, headers={"Origin": server.url}).status_code == 201
    with server.create().watch(origin=server.url) as socket:
        assert socket.view()["version"] == 0


@pytest.mark.parametrize(
    ("host", "status"),
    [
        ("localhost:80", 200),
        ("[::1]:1889", 200),
        ("LOCALHOST", 200),
        ("rebound.test", 403),
        ("127.0.0.1.test", 403),
    ],
)
def test_a_loopback_server_answers_only_to_loopback_names(server, host, status):
    assert server.http.get("/healthz", headers={"Host": host}).status_code == status


@pytest.mark.parametrize("path", ["/", "/healthz", "/nothing", "/text/fr.json"])
def test_every_answer_has_a_strict_policy(server, path):
    headers = server.http.get(path).headers
    assert "default-src 'self'" in headers["content-security-policy"]
    assert "frame-ancestors 'none'" in headers["content-security-policy"]
    assert "unsafe" not in headers["content-security-policy"]
    assert headers["x-content-type-options"] == "nosniff"


@pytest.mark.parametrize("path", ["/", "/static/pages/index.html", "/text/fr.json"])
def test_files_are_compressed_and_sent_again_only_when_changed(server, path):
    first = server.http.get(path)
    plain = server.http.get(path, headers={"Accept-Encoding": "identity"})
    assert (first.headers["content-encoding"], first.content) == ("gzip", plain.content)
    assert "content-encoding" not in plain.headers
    assert server.http.get(path, headers={"If-None-Match": first.headers["etag"]}).status_code == 304
    assert server.http.get(path, headers={"If-None-Match": '"older"'}).status_code == 200


@pytest.mark.parametrize(
    "name", ["%2e%2e/app.py", "..%2fapp.py", "lib", "", "nothing.js", "a%00b", "x" * 300]
)
def test_only_static_files_are_served(server, name):
    assert refusal(server.http.get(f"/static/{name}")) == (404, "no_such_route")


def test_the_page_learns_the_games_and_where_it_is(server):
    config = server.http.get("/ui/config").json()
    assert (config["base_url"], config["is_shareable"]) == (f"{server.url}/", False)
    tour, pin = config["games"]
    assert (tour["player_counts"], pin["player_counts"]) == ([2, 3, 4, 5, 6], [2])
    assert tour["levels"] == pin["levels"] == ["easy", "medium", "hard", "master"]
    assert tour["options"]["3"]["start_rivets"] == [0, 0, 0]
    for game in config["games"]:
        board, options = game["boards"][-1], game["presets"][-1]["options"]
        assert (
            server.create(game["name"], board=board["name"], options=options).view()["board"] == board["data"]
        )
