"""Answers in JSON, and every kind of error in one shape: `{"code", "message", ...}`."""

import gzip
import logging
import re
from collections.abc import Mapping
from typing import Any

from fastapi import FastAPI
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.requests import HTTPConnection
from starlette.responses import Response

from fildefer import text
from fildefer.core.errors import Refusal, excerpt
from fildefer.core.operations import Encoded
from fildefer.core.worker import JobFailed
from fildefer.server.http.statuses import body_of, status_of
from fildefer.tables.views import compact_json

JSON = "application/json"
_WORTH_COMPRESSING = 1000
_STATUS_CODES = {404: "no_such_route", 405: "wrong_method"}
_FIELD_CODES = {
    "missing": "request_field_missing",
    "extra_forbidden": "request_field_unknown",
    "too_long": "request_field_too_long",
    "string_too_long": "request_field_too_long",
    "too_short": "request_field_empty",
    "int_type": "request_field_not_integer",
    "int_parsing": "request_field_not_integer",
    "string_type": "request_field_not_text",
    "string_unicode": "request_field_not_text",
    "bool_type": "request_field_not_boolean",
    "bool_parsing": "request_field_not_boolean",
    "list_type": "request_field_not_list",
    "dict_type": "request_field_not_object",
    "model_type": "request_field_not_object",
    "model_attributes_type": "request_field_not_object",
    "json_invalid": "request_not_json",
}
# pydantic reports a field of several types once for each, with the type's name after the field's.
_TYPE_NAME = re.compile(r"(constrained-)?(str|int|float|bool)|\w+\[.*\]")

log = logging.getLogger(__name__)


def language_of(connection: HTTPConnection) -> str:
    """The language to answer in, from `Accept-Language`."""
    return text.pick_language(connection.headers.get("accept-language", "en"))


def accepts_gzip(connection: HTTPConnection) -> bool:
    return "gzip" in connection.headers.get("accept-encoding", "")


def large_json(connection: HTTPConnection, data: object, status: int = 200) -> Response:
    """For answers that may run to many kilobytes."""
    body = (data if isinstance(data, Encoded) else compact_json(data)).encode()
    headers = {"vary": "Accept-Encoding"}
    if len(body) > _WORTH_COMPRESSING and accepts_gzip(connection):
        body = gzip.compress(body, compresslevel=5)
        headers["content-encoding"] = "gzip"
    return Response(body, status, headers, JSON)


def describe(refusal: Refusal, connection: HTTPConnection) -> dict[str, Any]:
    """A refusal as JSON, with its sentence in the client's language."""
    return body_of(refusal, language_of(connection))


def refusal_response(
    refusal: Refusal,
    connection: HTTPConnection,
    headers: Mapping[str, str] | None = None,
) -> Response:
    """The answer to a refused request. Its status follows from the code."""
    status = status_of(refusal)
    if status in (429, 503):
        headers = {"retry-after": str(refusal.params.get("retry_after", 1))}
    return Response(compact_json(describe(refusal, connection)), status, headers, JSON)


def answer_errors(app: FastAPI) -> None:
    """Have the application answer every kind of error in that one shape."""

    async def refused(connection: HTTPConnection, refusal: Refusal) -> Response:
        return refusal_response(refusal, connection)

    async def invalid(connection: HTTPConnection, error: RequestValidationError) -> Response:
        fault = error.errors()[0]
        if isinstance(cause := fault.get("ctx", {}).get("error"), Refusal):
            return refusal_response(cause, connection)
        path = [str(part) for part in fault["loc"][1:]]
        code = _FIELD_CODES.get(fault["type"], "request_field_invalid") if path else "request_not_json"
        if len(path) > 1 and code != "request_field_unknown" and _TYPE_NAME.fullmatch(path[-1]):
            path.pop()
            code = code if code == "request_field_too_long" else "request_field_invalid"
        field = excerpt(".".join(path))
        return refusal_response(Refusal(code, field=field), connection)

    async def unrouted(connection: HTTPConnection, error: HTTPException) -> Response:
        code = _STATUS_CODES.get(error.status_code, "request_not_json")
        return refusal_response(Refusal(code), connection, error.headers)

    async def job_failed(connection: HTTPConnection, failure: JobFailed) -> Response:
        log.error("A job failed: %s", failure)
        return await broken(connection, failure)

    async def broken(connection: HTTPConnection, _: Exception) -> Response:
        return refusal_response(Refusal("server_fault"), connection)

    app.exception_handler(Refusal)(refused)
    app.exception_handler(RequestValidationError)(invalid)
    app.exception_handler(HTTPException)(unrouted)
    app.exception_handler(JobFailed)(job_failed)
    app.exception_handler(Exception)(broken)
