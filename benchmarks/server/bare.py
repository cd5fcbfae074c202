"""The yardstick: FastAPI routes that commit one SQLite row, as durably as a move is, and nothing else."""

import sqlite3
import sys
import threading

import uvicorn
from fastapi import FastAPI
from pydantic import BaseModel


class Moves(BaseModel):
    version: int
    moves: list[str]


def create_app(path: str) -> FastAPI:
    database = sqlite3.connect(path, isolation_level=None, check_same_thread=False)
    for pragma in ("journal_mode=WAL", "synchronous=FULL", "fullfsync=ON"):
        database.execute(f"PRAGMA {pragma}")
    database.execute("CREATE TABLE moves (version INTEGER, move TEXT)")
    lock, app = threading.Lock(), FastAPI(telemetry={"tracing": False, "metrics": False, "logs": False})

    # Which way is quicker depends on the disk, so both are timed and the quicker one counts.
    @app.post("/in-a-thread")
    def commit(body: Moves) -> dict[str, int]:
        with lock:
            database.execute("INSERT INTO moves VALUES (?, ?)", (body.version, body.moves[0]))
        return {"version": body.version + 1}

    @app.post("/on-the-loop")
    async def commit_at_once(body: Moves) -> dict[str, int]:
        return commit(body)

    return app


if __name__ == "__main__":
    uvicorn.run(create_app(sys.argv[1]), port=int(sys.argv[2]), log_level="warning", timeout_keep_alive=600)
