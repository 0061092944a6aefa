"""Schemathesis hooks: keep the routes that wait from waiting, and note each reply in the file $CONTRACT_REPLIES."""

from __future__ import annotations

import json
import os
from typing import Any
from urllib.parse import quote

import acceptance
import httpx
import schemathesis
from schemathesis import Case, HookContext, Response
from schemathesis.core.failures import Failure

MAX_WAIT_SECONDS = 60
MAX_TRIES = 100_000
SHORT_SEARCH = 200

host_tokens: dict[str, str] = {}


@schemathesis.hook
def before_load_schema(_context: HookContext, document: dict[str, Any]) -> None:
    """Put two parts of the document in the form that schemathesis needs."""
    check_each_message(document)
    spell_out_scores(document["components"]["schemas"])


def spell_out_scores(schemas: dict[str, Any]) -> None:
    """Now and then schemathesis fails to negate a list of `oneOf` with a reference. This is the same without one."""
    uses = [(schemas[name]["properties"]["scores"]["items"], "Amount") for name in ("Expected", "ExpectedTable")]
    for union, name in [*uses, (schemas["Amount"], "Bounds")]:
        choices = union["oneOf"]
        choices[choices.index({"$ref": f"#/components/schemas/{name}"})] = schemas[name]


def check_each_message(document: dict[str, Any]) -> None:
    """Check each message of a stream. The document gives the schema of its `data`, as generators expect."""
    event = {"$ref": "#/components/schemas/Event"}
    stream = document["paths"]["/v1/games/{id}/stream"]["get"]["responses"]["200"]["content"]["text/event-stream"]
    stream["schema"] = {
        "type": "object",
        "required": ["id", "data"],
        "properties": {
            "id": {"type": "string", "pattern": "^[1-9][0-9]*$"},
            "data": {"type": "string", "contentMediaType": "application/json", "contentSchema": event},
        },
    }


@schemathesis.hook
def before_call(_context: HookContext, case: Case[Any], **_options: object) -> None:
    """Make a long poll, a stream or a search answer at once, and give guests somewhere to sit."""
    if case.operation.label == "POST /v1/games" and isinstance(case.body, dict):
        case.body = with_open_seat(case.body)
    if case.operation.label == "POST /v1/searches" and isinstance(case.body, dict) and would_search_long(case.body):
        case.body = case.body | {"tries": SHORT_SEARCH}
    if case.method == "GET" and would_wait(case.query.get("wait")):
        case.query["wait"] = 0
    if case.operation.label == "GET /v1/games/{id}/stream":
        end_game(str(case.path_parameters.get("id")))


@schemathesis.hook
def after_call(_context: HookContext, case: Case[Any], response: Response) -> None:
    """Note the reply, and the token of a new game."""
    with open(os.environ["CONTRACT_REPLIES"], "a", encoding="utf-8") as replies:
        print(case.operation.label, response.status_code, file=replies)
    if case.operation.label == "POST /v1/games" and response.status_code == httpx.codes.CREATED:
        created = json.loads(response.content)
        host_tokens[created["game"]["id"]] = created["token"]


@schemathesis.hook
def filter_failure(_context: HookContext, failure: Failure, case: Case[Any], response: Response) -> bool:
    """Keep every failure but those of acceptance that have a known reason."""
    if "positive_data_acceptance" in failure.checks:
        return not acceptance.is_known(acceptance.REFUSED, json.loads(response.content)["detail"])
    if "negative_data_rejection" in failure.checks:
        # An audit refuses a misshapen record with its verdict, and a Go client sends no body as `null`.
        is_invalid = b'"verdict":"invalid"' in response.content
        return not (is_invalid or case.body is None or acceptance.is_known(acceptance.ACCEPTED, failure.message))
    return True


def with_open_seat(game: dict[str, Any]) -> dict[str, Any]:
    """Add an open seat to a list of three players, since chance seldom makes a sound game that has one."""
    players = game.get("players")
    if isinstance(players, list) and len(players) == 3:
        return game | {"players": [*players, {"role": "open"}]}
    return game


def would_search_long(search: dict[str, Any]) -> bool:
    """Tell a search that the server may spend seconds on from one that is short, or that it must refuse."""
    tries = search.get("tries")
    return tries is None or (isinstance(tries, int) and SHORT_SEARCH < tries <= MAX_TRIES)


def would_wait(wait: object) -> bool:
    """Tell a `wait` that the server accepts from one that it must refuse, which is left for it to see."""
    if isinstance(wait, list) and len(wait) == 1:
        return would_wait(wait[0])
    try:
        return 0 < float(str(wait)) <= MAX_WAIT_SECONDS
    except ValueError:
        return False


def end_game(game: str) -> None:
    """Abandon a game, since only its end closes its stream. One from an earlier run or a rematch has to be erased."""
    url = f"{os.environ['MEKURI_URL']}/v1/games/{quote(game, safe='', errors='replace')}"
    if token := host_tokens.get(game):
        httpx.post(f"{url}/abandon", headers={"Authorization": f"Bearer {token}"})
    else:
        httpx.delete(url, headers={"Authorization": f"Bearer {os.environ['CONTRACT_ADMIN_TOKEN']}"})
