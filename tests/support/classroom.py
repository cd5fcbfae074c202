"""A class's pages in a browser."""

from playwright.sync_api import expect

from support.browser_tables import press


def held(page, class_id, role):
    """The secret that this browser keeps as the class's "teacher" or "pupil"."""
    return page.evaluate(
        """async ([id, role]) => (await pageModule("lib/class-keys.js")).keysOfClass(id)[role]""",
        [class_id, role],
    )


def teach(page, room):
    page.goto(f"#/class/{room.id}/teacher/{room.token}")
    expect(page.locator(".class-dashboard")).to_be_visible()
    return page


def enter(page, room, address=None):
    """Join as the class's next pupil. Gives the pupil's id."""
    page.goto(address or f"#/class/{room.id}")
    page.locator(".class-pupil .primary").click()
    page.locator(".class-badge, .table, .pin-screen").first.wait_for()
    room.devices.append(held(page, room.id, "pupil"))
    return len(room.devices) - 1


def from_pupil(teacher, name, action):
    teacher.locator(".class-tag", has_text=name).click()
    press(teacher, action)
    expect(teacher.locator("dialog")).to_have_count(0)
