"""About the server itself."""

from fastapi import APIRouter
from pydantic import BaseModel

from hexside.server.access import Bearer, TheServer
from hexside.server.replies import Problem
from hexside.server.stability import STABLE

router = APIRouter(tags=["server"])


class About(BaseModel):
    address: str | None
    hosting: bool
    contacts: list[str]


@router.get("/server")
async def about(server: TheServer, given: Bearer) -> About:
    """Where other computers reach it, whether the caller may start games, and who can be sent turn notices."""
    settings = server.settings
    return About(address=settings.address, hosting=server.hosted_by(given), contacts=list(settings.contacts))


@router.get(
    "/health",
    operation_id="health",
    openapi_extra=STABLE,
    responses={503: {"model": Problem, "description": "The database does not answer"}},
)
def health(server: TheServer) -> dict[str, str]:
    server.host.store.sequence("")
    return {"status": "ok"}
