"""Reviews of a table or of a record.

With `progress`, an answer comes within half a second: the review, or `{progress, warming_up}`, after
which the page asks again. The work stops a few seconds after the last request.
"""

from functools import partial

from fastapi import APIRouter

from fildefer.core.game import Json
from fildefer.server.http.context import Context, RequestContext
from fildefer.server.http.record_routes import Recorded, opened
from fildefer.server.live.shared_jobs import Unfinished
from fildefer.tables import reviews
from fildefer.tables.table import Table

PROGRESS_SECONDS = 0.5

router = APIRouter(prefix="/ui")


@router.get("/tables/{table_id}/review")
async def review_table(table_id: str, context: Context, progress: bool = False) -> Json:
    """The review of a stored table."""
    return await _review(await context.services.tables.get(table_id), context, progress)


@router.post("/review")
async def review_record(body: Recorded, context: Context, progress: bool = False) -> Json:
    """The review of the record in the body."""
    return await _review(await opened(body.record, context), context, progress)


async def _review(table: Table, context: RequestContext, shows_progress: bool) -> Json:
    reviews.check_may_review(table)
    seconds = PROGRESS_SECONDS if shows_progress else None
    services = context.services
    review = await context.while_connected(
        services.reviews.of(table, seconds, partial(context.limit, "jobs"))
    )
    if isinstance(review, Unfinished):
        return {"progress": round(review.progress, 3), "warming_up": services.jobs.is_warming_up}
    return reviews.credited(table, review)
