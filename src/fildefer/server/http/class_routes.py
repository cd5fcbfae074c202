"""A class's routes that need no teacher's token: opening it, following it, and all that a pupil asks."""

import re
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Annotated, Any, Literal, NotRequired, TypedDict

from fastapi import APIRouter
from starlette.requests import Request
from starlette.websockets import WebSocket

from fildefer.classrooms import homework, lesson, race, roster, views, whereabouts
from fildefer.classrooms.classroom import Classroom, Settings
from fildefer.classrooms.life import GRACE_DAYS, MAX_DAYS
from fildefer.classrooms.views import ClassMessage, ClassView, Role, Viewer
from fildefer.core.errors import BadInput, Refusal
from fildefer.core.game import Json
from fildefer.core.operations import Function, Least, Most, Operations, Short
from fildefer.french import glossary
from fildefer.french.practice import USUAL_IN_A_CLASS, Answer, French, make_older_answer
from fildefer.french.questions import Step
from fildefer.french.word_lists import WordList
from fildefer.server.classes import answer_rows
from fildefer.server.classes.broadcaster import ClassBroadcaster
from fildefer.server.classes.store import Change, ClassStore
from fildefer.server.http.context import RequestContext
from fildefer.server.http.guard import admit
from fildefer.server.http.sockets import accept_socket, admit_socket, converse
from fildefer.server.http.ui_routes import add_operations
from fildefer.server.live.store import skipping_lost_table
from fildefer.tables import prompts
from fildefer.tables.keys import hash_token, new_token
from fildefer.tables.prompts import Given, Learner, Offer, PromptKey, Reply, Turn

# Each change is answered with the asker's view.
Shown = ClassMessage[ClassView]


class Audience(Operations):
    """The operations that these roles may ask for; with none, anyone may. Routes start at the class."""

    def __init__(self, *roles: Role) -> None:
        super().__init__()
        self.roles = roles

    def __call__(
        self, route: str, status: int = 200, limit: str | None = None, thinks: bool = False
    ) -> Callable[[Function], Function]:
        method, _, path = route.partition(" ")
        return super().__call__(f"{method} ui/classes/{{class_id}}/{path}".rstrip("/"), status, limit, thinks)

    async def admit(self, request: Request) -> "ClassHost":
        """The request's host. Refuses a request from outside this audience."""
        host = ClassHost(request, await request.app.state.classes.get(request.path_params["class_id"]))
        admit(request, host.room, host.viewer)
        if self.roles and host.viewer.role_in(host.room) not in self.roles:
            raise Refusal("not_the_teacher")
        return host


operation = OPERATIONS = Operations()
anyone = Audience()
router = APIRouter()


class ClassHost(RequestContext):
    def __init__(self, request: Request, room: Classroom) -> None:
        super().__init__(request)
        self.store: ClassStore = request.app.state.classes
        self.room = room
        self.viewer = Viewer.from_token(self.token)
        self.token_hash = self.viewer.token_hash

    def show_class(self, room: Classroom) -> Shown:
        return views.message(room, views.view_for(room, self.viewer))

    async def amend(self, change: Change) -> Shown:
        """Store a change that a closed class allows too."""
        self.limit("changes")
        self.room = await self.store.change(self.room.id, change, partial(self.limit, "tables"))
        return self.show_class(self.room)

    async def act(self, change: Change) -> Shown:
        return await self.amend(lambda room: change(check_open(room)))

    async def seat(self, change: Callable[[Classroom, set[str]], Classroom]) -> Shown:
        """For a change that must know which tables have finished."""
        finished = await self.store.finished_tables(self.room)
        return await self.act(lambda room: change(room, finished))


def check_open(room: Classroom) -> Classroom:
    if room.is_closed:
        raise Refusal("class_closed")
    return room


async def shelve_list(store: ClassStore, class_id: str, words: WordList | None) -> None:
    """Keep a list that is in use with its class. A full shelf does not stop it being used."""
    if words:
        with suppress(Refusal):
            await store.write_french(class_id, answer_rows.save_list, words.id, words)


# Opening, following and deleting a class


class Terms(TypedDict):
    grace_days: int


class NewClass(TypedDict):
    id: str
    token: str
    code: str
    expires_at: float


@operation("GET ui/classes")
async def get_terms(host: RequestContext) -> Terms:
    """What the form that opens a class must tell the teacher."""
    return {"grace_days": GRACE_DAYS}


@operation("POST ui/classes", status=201, limit="classes")
async def open_class(
    host: RequestContext,
    allows_names: bool = False,
    is_french: bool = True,
    speaks: bool = True,
    practice: Json | None = None,
    days: Annotated[int, Least(1), Most(MAX_DAYS)] = 7,
) -> NewClass:
    store: ClassStore = host.request.app.state.classes
    french = French.from_data(USUAL_IN_A_CLASS if practice is None else practice)
    token, settings = new_token(), Settings(allows_names, is_french, speaks, practice=french)
    room = await store.open(hash_token(token), settings, days)
    await shelve_list(store, room.id, french.words)
    return {"id": room.id, "token": token, "code": room.code, "expires_at": room.life.expires_at}


@operation("DELETE ui/classes/{class_id}", status=204)
async def delete_class(host: RequestContext, class_id: str) -> None:
    """Not among the teacher's operations, which need a class that can be read."""
    await host.request.app.state.classes.delete(class_id, hash_token(host.token))


@router.websocket("/ui/classes/{class_id}/live")
async def live(socket: WebSocket, class_id: str) -> None:
    broadcaster: ClassBroadcaster = socket.app.state.class_broadcaster

    async def handle(message: dict[str, Any]) -> None:
        match message:
            case {"type": "hello", "token": str(other)}:
                broadcaster.identify(class_id, subscriber, Viewer.from_token(other))
            case {"type": "ping"}:
                subscriber.post("pong")
            case {"type": "hello"}:
                raise BadInput("bad_message")

    async with (
        accept_socket(socket),
        admit_socket(socket, class_id, class_id) as token,
        broadcaster.subscribed(class_id, Viewer.from_token(token)) as subscriber,
    ):
        await converse(socket, subscriber, handle)


# A pupil's device. A card's code travels only in a body, so that no log holds it.


SHORTEST_DEVICE_TOKEN = 32

String = Annotated[str, Most(2000)]


class CardToken(TypedDict):
    token: str


class HomeworkPuzzles(TypedDict):
    puzzles: list[Json]


@anyone("GET")
async def get_class(host: ClassHost) -> Shown:
    return host.show_class(await host.store.with_finished_homework(host.room))


@anyone("POST join")
async def join(host: ClassHost, name: Short = "") -> Shown:
    device = _get_device(host)

    def change(room: Classroom, finished: set[str]) -> Classroom:
        room = roster.join(room, device, name)
        return lesson.seat_latecomer(room, room.member_with(device).id, finished)

    return await host.seat(change)


@anyone("POST go")
async def go(host: ClassHost, to: Literal["lesson", "homework"] | None = None) -> Shown:
    return await host.seat(
        lambda room, finished: whereabouts.go(
            room, room.member_with(host.token_hash), to, time.time(), finished
        )
    )


@anyone("POST card")
async def redeem_card(host: ClassHost, code: Short) -> CardToken:
    """Only wrong codes are limited. One of 60 bits cannot be guessed, however fast the answers come."""
    try:
        return {"token": roster.redeem_card(host.room, code)}
    except Refusal:
        host.limit("wrong_cards")
        raise


@anyone("POST claim")
async def claim(host: ClassHost) -> Shown:
    device = _get_device(host)
    return await host.act(lambda room: roster.claim(room, device))


@anyone("POST claim/withdraw")
async def withdraw_claim(host: ClassHost) -> Shown:
    return await host.act(lambda room: roster.withdraw_claim(room, host.token_hash))


@anyone("POST string")
async def hand_in_to_race(host: ClassHost, number: int, string: String) -> Shown:
    return await host.act(lambda room: race.hand_in(room, host.token_hash, number, string, time.time()))


@anyone("POST homework/{number}/begin")
async def begin_game(host: ClassHost, number: int) -> Shown:
    """Asked at every visit, so that a pupil whose table is damaged gets a new one."""
    room = host.room
    group = homework.game_of(room, homework.find_open(room, number), room.member_with(host.token_hash))
    if lost := group.table_id if group else None:
        with skipping_lost_table():
            await host.load(lost)
            lost = None
    return await host.act(lambda room: homework.begin_game(room, host.token_hash, number, lost))


@anyone("GET homework/{number}/puzzles")
async def get_puzzles(host: ClassHost, number: int) -> HomeworkPuzzles:
    host.room.member_with(host.token_hash)
    found = homework.find_open(host.room, number).puzzles
    return {"puzzles": [race.load_puzzles().draw(each.picture) | {"best": each.best} for each in found]}


@anyone("POST homework/{number}/string")
async def hand_in_to_homework(host: ClassHost, number: int, puzzle: int, string: String) -> Shown:
    return await host.act(
        lambda room: homework.hand_in(room, host.token_hash, number, puzzle, string, time.time())
    )


def _get_device(host: ClassHost) -> str:
    """The browser makes the token, so a retried join finds the same pupil."""
    if len(host.token) < SHORTEST_DEVICE_TOKEN:
        raise Refusal("not_in_class")
    return host.token_hash


# A pupil's French, asked and marked here


_UNSENT_ID = re.compile(r"([\w-]{22})\.([0-9]{1,6})\.([0-9]{1,2})")


class UnsentAnswer(TypedDict):
    """As release 1.0 kept it in a browser. `id` has its table, move and seat."""

    id: Short
    step: Step
    is_right: bool | None
    missed: NotRequired[Annotated[list[Short], Most(8)]]


@anyone("POST french/prompt")
async def get_prompt(host: ClassHost, table_id: Short, turn: Turn) -> Offer:
    learner, _ = await _find_learner(host, table_id)
    return await host.compute(prompts.offer, learner, turn, host.language, time.time())


@anyone("POST french/answer")
async def give_answer(host: ClassHost, table_id: Short, key: PromptKey, given: Given | None) -> Reply:
    learner, number = await _find_learner(host, table_id)
    reply, answer = await host.compute(prompts.take, learner, key, given, host.language, time.time())
    if answer:
        await _keep(host, table_id, learner.seat, number, answer)
    return reply


async def _keep(host: ClassHost, table_id: str, seat: int, number: int, answer: Answer) -> None:
    pupil = host.room.member_with(host.token_hash).id
    await host.store.write_french(host.room.id, answer_rows.add, table_id, seat, pupil, number, answer)


async def _find_learner(host: ClassHost, table_id: str) -> tuple[Learner, int]:
    """With the number under which their next answer is stored."""
    host.limit("changes")
    room, table = check_open(host.room), await host.load(table_id)
    pupil = room.member_with(host.token_hash)
    if table.class_id != room.id:
        raise Refusal("wrong_token")
    table.game.require("sentences")
    seat = table.seat_of(host.token)
    task = next((each for each in room.homework if each.games and table_id in each.games.table_ids), None)
    read, ids = host.services.database.read, room.ids_of(pupil)
    answers, number, due = await read(answer_rows.recall, room.id, table_id, seat, ids)
    return Learner(table, seat, room.get_french(pupil, task), answers, due), number


@anyone("POST french/unsent", status=204)
async def add_unsent(host: ClassHost, answers: Annotated[list[UnsentAnswer], Most(500)]) -> None:
    """A browser's marking is believed only at a table that release 1.0 laid, for the pupil's own moves."""
    host.limit("changes", len(answers))
    room = host.room
    ids = room.ids_of(room.member_with(host.token_hash))
    for each in answers:
        if not (found := _UNSENT_ID.fullmatch(each["id"])) or found[1] not in room.older_tables:
            continue
        table, ply, seat = await host.load(found[1]), int(found[2]), int(found[3])
        own = {table.seat_with(host.token_hash), *(held.seat for held in table.holders if held.pupil in ids)}
        if seat in own and [*table.movers, table.to_move][ply : ply + 1] == [seat]:
            missed = filter(glossary.entry, each.get("missed", ()))
            answer = make_older_answer("", time.time(), each["step"], each["is_right"], missed, ply)
            await _keep(host, table.id, seat, ply, answer)


add_operations(router, OPERATIONS)
add_operations(router, anyone, anyone.admit)
