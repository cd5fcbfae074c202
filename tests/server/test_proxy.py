"""Behind real nginx, under /jeux/."""

import itertools
import re
from types import SimpleNamespace

import httpx
import pytest

from support.nginx import documented_location, nginx
from support.server import PATIENCE, Server, free_port
from support.server_games import serving


@pytest.fixture(scope="module", params=["as documented", "prefix passed on, Host replaced"])
def proxied(request, tmp_path_factory):
    folder, port = tmp_path_factory.mktemp("proxy"), free_port()
    origin = f"http://127.0.0.1:{port}"
    with serving(folder, "--root-path", "/jeux/", "--public-url", f"{origin}/jeux") as server:
        location = documented_location(server.port)
        if request.param != "as documented":
            location = re.sub(
                r"proxy_set_header Host.*", "", location.replace(f"{server.port}/;", f"{server.port};")
            )
        outside = Server(folder)
        outside.url = f"{origin}/jeux"
        outside.http = httpx.Client(
            base_url=outside.url, headers={"Origin": origin}, timeout=PATIENCE, trust_env=False
        )
        with outside.http, nginx(folder / "nginx", port, location) as log:
            yield SimpleNamespace(site=outside, origin=origin, log=log)


def test_the_page_and_all_that_it_names_load(proxied):
    page = proxied.site.http.get(proxied.site.url, follow_redirects=True)
    assert str(page.url) == f"{proxied.origin}/jeux/"
    named = re.findall(r'(?:src|href)="([^"#]+)"', page.text)
    assert named
    for path in [*named, "text/fr.json", "healthz"]:
        assert proxied.site.http.get(page.url.join(path)).status_code == 200, path
    assert proxied.site.http.get("/openapi.json").json()["servers"] == [{"url": "/jeux"}]


def test_links_lead_to_the_public_address(proxied):
    assert proxied.site.http.get("/ui/config").json()["base_url"] == f"{proxied.origin}/jeux/"


def test_moves_reach_a_socket_and_no_token_reaches_the_log(proxied):
    table = proxied.site.create()
    with table.watch(table.tokens[1], origin=proxied.origin) as socket:
        assert socket.next("you")["seats"] == [1]
        assert table.play("rivet") == socket.view()
    table.view()
    log = proxied.log.read_text()
    assert "/moves" in log
    assert not any(token in log for token in table.tokens)


def test_a_public_name_is_accepted_as_host_and_origin(tmp_path):
    with serving(tmp_path, "--root-path", "jeux", "--public-url", "https://Games.test") as server:
        headers = {"Host": "games.test", "Origin": "https://games.test"}
        assert server.http.post("/ui/links/qr", json={"url": "#/"}, headers=headers).status_code == 200
        assert server.http.get("/ui/config", headers=headers).json()["base_url"] == "https://games.test/jeux/"
        assert server.http.get(f"http://127.0.0.1:{server.port}/jeux").headers["location"] == "/jeux/"


def test_behind_any_proxy_a_visitor_cannot_choose_the_address_that_limits_count(tmp_path):
    with Server(tmp_path, "--raise-limits", "1", env={"FORWARDED_ALLOW_IPS": "*"}) as server:
        claims = itertools.count()

        def try_a_code(address):
            forwarded = {"X-Forwarded-For": f"198.51.100.{next(claims) % 250}, {address}"}
            return server.http.get("/ui/codes/000000", headers=forwarded).status_code

        assert any(try_a_code("10.0.0.7") == 429 for _ in range(400))
        assert try_a_code("10.0.0.8") == 404
