"""Homework by link in real browsers: the teacher's, and the pupils'."""

import csv
import io
import re
from datetime import datetime
from pathlib import Path
from zoneinfo import ZoneInfo

import openpyxl
from playwright.sync_api import expect

from fildefer import pin
from fildefer.classrooms import tasks
from fildefer.pin.game import PIN
from support.browser import assert_accessible
from support.browser_tables import HUT, from_menu, press
from support.fit import assert_fits_everywhere
from support.homework import WORD_LIST, alter, set_task
from support.pin_board import Hands
from support.practice import answer_prompt, prompt
from support.site_pages import wait_until_offline_is
from support.tour_table import control

ZONE = "America/New_York"
DROP = """(files) => {
    const dataTransfer = new DataTransfer();
    for (const [name, text] of Object.entries(files)) dataTransfer.items.add(new File([text], name));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""


def download(page, label):
    with page.expect_download() as saving:
        press(page, label)
    return saving.value.suggested_filename, Path(saving.value.path()).read_bytes()


def collect(page, text):
    page.get_by_label("What pupils handed in").fill(text)
    press(page, "Read")


def begin(page, link, *names):
    page.goto(link)
    page.get_by_label("First name and surname").fill(names[0])
    for name in names[1:]:
        press(page, "Add a classmate on this screen")
        page.get_by_label("Classmate’s name").last.fill(name)
    press(page, "Start")


def take_rivet(page, misses=0):
    expect(page.locator(".table")).to_have_attribute("data-can-play", "true")
    ply = page.locator(".table").get_attribute("data-ply")
    control(page, "rivet").click()
    answer_prompt(page, misses)
    expect(page.locator(".table")).not_to_have_attribute("data-ply", ply)


def read_line(page):
    line = page.get_by_label("Your line").input_value()
    press(page, "Close")
    return line


def find_row(page, name):
    return page.locator(".ledger tbody tr").filter(has_text=name)


def test_a_task_goes_to_pupils_who_share_a_phone_offline_and_comes_back_as_a_workbook(new_page, host):
    teacher, phone = new_page(timezone_id=ZONE), new_page((360, 550), touch=True)
    teacher.goto("#/")
    press(teacher, "Homework")
    press(teacher, "New homework")
    teacher.get_by_label("Title").fill("8B <b>week</b> 3/4")
    teacher.get_by_label("Due on").fill("2099-07-01")
    press(teacher, "Give this homework")
    link = teacher.get_by_label("Link", exact=True).input_value()
    expect(teacher.get_by_role("img", name="QR code of the link")).to_be_visible()
    press(teacher, "Close")

    begin(phone, link, "Emma")
    take_rivet(phone, misses=1)
    wait_until_offline_is(phone, "ready")
    device = phone.context
    phone.close()
    host.is_down = True
    try:
        phone = device.new_page()
        phone.goto(link)
        expect(phone.get_by_role("heading", level=1)).to_have_text("8B <b>week</b> 3/4")
        assert_accessible(phone)
        assert_fits_everywhere(phone)
        press(phone, "Continue")
        expect(phone.locator(".table")).to_have_attribute("data-can-play", "true")
        expect(phone.get_by_role("button", name="Hint")).to_have_count(0)
        from_menu(phone, "Hand in")
        expect(phone.get_by_text("You have not finished.")).to_be_visible()
        name, file = download(phone, "Save as a file")
        assert name == "Emma - 8B _b_week__b_ 3_4.txt"
        begin(phone, link, "Léo Roy", "Zoé Li")
        take_rivet(phone)
        take_rivet(phone, misses=2)
        from_menu(phone, "Hand in")
        line = read_line(phone)
    finally:
        host.is_down = False

    collect(teacher, f"Answers\n{line[:-20]}!\n{alter(line, task='other')}")
    expect(teacher.locator(".task-outcome li")).to_have_text(
        [
            re.compile(r"line 2 \(Léo Roy \+ Zoé Li\) This link is cut short"),
            re.compile("line 3 .*not set on this"),
        ]
    )
    collect(teacher, line)
    expect(teacher.locator(".task-outcome")).to_have_text("1 hand-in marked.")
    teacher.evaluate(DROP, {name: file.decode(), "again.txt": line, "note.txt": "Done!"})
    expect(teacher.locator(".task-outcome")).to_contain_text("1 hand-in marked. 1 was here already.")
    expect(teacher.locator(".task-outcome li")).to_contain_text("note.txt")
    press(teacher, "Class list")
    teacher.locator("dialog textarea").fill("Emma Martin\nLéo Roy\nZoé Li\nSam Hill")
    press(teacher, "Use these 4 names")
    expect(teacher.locator(".task-missing")).to_have_text("Nothing yet from Sam Hill.")
    expect(find_row(teacher, "Léo Roy")).to_contain_text("100%")
    assert_accessible(teacher)
    assert_fits_everywhere(teacher)

    rows = list(csv.reader(io.StringIO(download(teacher, "Download as CSV")[1].decode("utf-8-sig"))))
    counts = {"Emma Martin": (1, 0), "Léo Roy": (1, 1), "Sam Hill": (0, None), "Zoé Li": (1, 0)}
    assert [row[3] for row in rows[1:]] == list(counts)
    assert ZONE in rows[0][-3]
    book = openpyxl.load_workbook(io.BytesIO(download(teacher, "Download for Excel")[1]))
    assert {row[0]: row[1:3] for row in list(book.worksheets[1].values)[1:]} == counts
    assert book.worksheets[3]["E2"].value == datetime(2099, 7, 1, 23, 59, 59)
    started_at = datetime.fromtimestamp(tasks.read_task(link).started_at, ZoneInfo(ZONE))
    assert rows[1][-3] == f"{started_at:%Y-%m-%d %H:%M}"

    address, (name, backup) = teacher.url, download(teacher, "Save a backup")
    phone.goto("#/")
    phone.locator("input[name=backup]").set_input_files({"name": name, "mimeType": "", "buffer": backup})
    expect(phone.locator(".toast")).to_contain_text("up to date")
    phone.goto(address)
    expect(phone.locator(".ledger tbody tr")).to_have_count(4)


def test_a_finished_game_is_handed_in_and_its_link_leads_the_teacher_to_it(new_page):
    task = set_task(board=HUT, practice={"source": "list", "step": "read", "words": WORD_LIST})
    page = new_page()
    begin(page, f"#/open/{task['code']}", "Emma")
    table = page.locator(".table")
    while (
        page.locator('.table[data-can-play="true"], .result-actions').first.wait_for()
        or not page.locator(".result-actions").count()
    ):
        ply = table.get_attribute("data-ply")
        control(page, "rivet").click()
        expect(prompt(page)).to_be_visible()
        prompt(page).locator('[data-key="play"]').click()
        expect(table).not_to_have_attribute("data-ply", ply)
    expect(page.get_by_role("button", name="Rematch")).to_have_count(0)
    page.goto(f"#/table/{page.locator('[data-table]').get_attribute('data-table')}")
    press(page, "Hand in")
    line = read_line(page)

    teacher = new_page()
    teacher.goto("#/open/" + line.rpartition("/")[2])
    expect(teacher.locator("main")).to_contain_text(re.compile("This line is whole.*not set on this device"))
    teacher.goto("#/homework")
    teacher.get_by_text("Collect", exact=True).click()
    collect(teacher, f"{alter(line, names=['Copy Cat'])} {task['code']}")
    expect(teacher.locator(".task-outcome")).to_contain_text("1 hand-in marked.")
    teacher.goto("#/open/" + line.rpartition("/")[2])
    expect(find_row(teacher, "Emma")).to_have_attribute("data-status", "on_time")
    doubtful = teacher.locator('[data-key="Worth a look"] li')
    expect(doubtful).to_contain_text(["the same work as Emma", "the same work as Copy Cat"])
    doubtful.first.get_by_role("button").click()
    press(teacher, "Remove this hand-in")
    expect(doubtful).to_have_count(0)
    press(teacher, "Delete this homework")
    press(teacher, "Delete this homework")
    expect(teacher).to_have_url(re.compile("#/homework$"))
    assert teacher.evaluate("Object.keys(localStorage).filter((key) => key.includes('homework.'))") == []


def test_puzzles_are_set_solved_and_judged_again(new_page):
    teacher, pupil = new_page(), new_page()
    teacher.goto("#/homework")
    press(teacher, "New homework")
    for choice in ("puzzles", "1", "6"):
        teacher.locator(f'label:has([data-key="choice-{choice}"])').click()
    press(teacher, "Give this homework")
    link = teacher.get_by_label("Link", exact=True).input_value()
    press(teacher, "Close")
    [puzzle] = tasks.read_task(link).puzzles
    begin(pupil, link, "Emma")
    hands = Hands(pupil)
    hands.tap_string(pin.solve(pin.Layout.parse(puzzle.picture, PIN.board("classic"))).string)
    hands.press("Confirm")
    expect(pupil.get_by_role("button", name="Hand in")).to_be_visible()
    pupil.reload()
    pupil.goto("#/")
    pupil.get_by_role("link", name="Have you handed it in?").click()
    press(pupil, "Hand in")
    line = read_line(pupil)
    press(pupil, "Delete this work")
    pupil.locator("dialog").get_by_role("button", name="Delete this work").click()
    expect(pupil.get_by_role("heading", name="Who are you?")).to_be_visible()

    teacher.goto("#/")
    teacher.get_by_label("Paste it here").fill(f"{line}\n{alter(line, names=['Léo'], work='other')}")
    press(teacher, "Open")
    expect(teacher.locator(".task-outcome")).to_have_text("2 hand-ins marked.")
    teacher.goto("#/")
    teacher.get_by_role("link", name="Homework that you set").click()
    expect(find_row(teacher, "Emma")).to_have_attribute("data-status", "on_time")
    expect(find_row(teacher, "Emma").locator("td")).to_have_text(str(puzzle.best))
