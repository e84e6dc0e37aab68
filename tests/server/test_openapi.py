"""Requests that Schemathesis makes up from our OpenAPI. HEXSIDE_EXAMPLES sets how many go to each route."""

import os

import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

from tests.servers import Server

EXAMPLES = int(os.environ.get("HEXSIDE_EXAMPLES", 10))
REAL = {
    "seat": ["allied", "german", "spectator"],
    "game": ["last-hundred-yards"],
    "name": ["hill-192"],
    "paper": ["diary"],
}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("openapi")) as running:
        yield running


@pytest.fixture(scope="module")
def schema(server):
    return schemathesis.openapi.from_dict(server.http.get("/openapi.json").json())


def statuses_of(server, operation):
    """Most requests name a real game and bring one of its tokens, or they would get no further than the door."""
    game = server.http.post("/games", json={"scenario": "last-hundred-yards/hill-192", "umpire": True}).json()
    tokens, statuses = [*game["seats"].values(), game["host"], "forged"], set()
    cases = st.one_of(operation.as_strategy(generation_mode=mode) for mode in schemathesis.GenerationMode)
    real = st.fixed_dictionaries(
        {key: st.sampled_from(values) for key, values in (REAL | {"id": [game["id"]]}).items()}
    )

    @settings(
        max_examples=EXAMPLES,
        derandomize=True,
        deadline=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    @given(cases, st.sampled_from(tokens), st.one_of(real, real, st.just({})))
    def send(case, token, names):
        case.path_parameters = {key: names.get(key, value) for key, value in (case.path_parameters or {}).items()}
        answer = case.call(server.url, headers={"Authorization": f"Bearer {token}"}, proxies={"http": None})
        assert answer.status_code < 500, case.as_curl_command()
        statuses.add(answer.status_code)

    send()
    return statuses


def test_no_request_makes_the_server_fail(server, schema):
    statuses = set().union(*(statuses_of(server, each.ok()) for each in schema.get_all_operations()))
    assert {200, 401, 404, 422} <= statuses
    assert "Traceback" not in server.output.read_text()
