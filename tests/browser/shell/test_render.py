"""`render` patches the nodes that are there, and ends with what a fresh drawing would show."""

import pytest

from support.browser import open_bare_page


@pytest.fixture
def run(page):
    open_bare_page(page)
    return lambda body: page.evaluate(
        f"""async () => {{
            const {{ html, keep, render }} = await pageModule("lib/dom.js");
            const {{ checkbox, select }} = await pageModule("ui/controls.js");
            const host = document.body.appendChild(html("div"));
            {body}
        }}"""
    )


def test_any_tree_is_patched_into_any_other(run):
    differences = run("""
        let seed = 1889;
        const pick = (count) => (seed = (seed * 48271) % 2147483647) % count;
        const tree = (depth) => Array.from({ length: depth && pick(5) }, () => pick(4) ? html(
            ["p", "div"][pick(2)],
            { "data-key": [null, "a", "b"][pick(3)], class: [null, "x", "x y"][pick(3)], hidden: !pick(3),
              style: { order: [null, "1", "2"][pick(3)] } },
            tree(depth - 1),
        ) : `text ${pick(3)}`);
        return Array.from({ length: 300 }, () => {
            const start = seed;
            render(host, tree(3));
            seed = start;
            return host.isEqualNode(html("div", null, tree(3))) ? [] : [start];
        }).flat();""")
    assert differences == []


def test_a_reused_node_has_the_newest_handler_only(run):
    assert run("""
        const calls = [];
        render(host, html("button", { onclick: () => calls.push("old") }));
        const first = host.firstChild;
        render(host, html("button", { onclick: () => calls.push("new") }));
        first.click();
        render(host, html("button"));
        first.click();
        return calls;""") == ["new"]


def test_focus_typing_and_scrolling_outlive_a_redraw(run):
    assert run("""
        const draw = (...before) => render(host, before, html("input", { "data-key": "name" }),
            html("div", { class: "list", style: { height: "20px", overflow: "auto" } },
                html("p", { style: { height: "200px" } })));
        draw();
        const [input, list] = host.children;
        input.focus();
        input.value = "Ada";
        list.scrollTop = 50;
        draw(html("p", null, "News"));
        return [document.activeElement === input, input.value, list.scrollTop];""") == [True, "Ada", 50]


def test_a_used_control_follows_its_description(run):
    assert run("""
        const choices = ["a", "b", "c"].map((value) => ({ value, label: value }));
        const draw = (value) => render(host, select(choices, value, () => {}),
            checkbox("On", false, () => {}), html("input", { value }));
        draw("a");
        const [list, box, input] = host.querySelectorAll("select, input");
        list.value = input.value = "c";
        box.click();
        draw("b");
        return [list.value, box.checked, input.value];""") == ["b", False, "b"]


def test_a_kept_element_is_placed_and_never_patched(run):
    assert run("""
        const board = keep(html("div", null, "board"));
        render(host, html("div", null, "other"));
        render(host, board);
        const isPlaced = host.firstChild === board;
        render(host, html("div", null, "other"));
        return [isPlaced, board.isConnected, board.textContent];""") == [True, False, "board"]
