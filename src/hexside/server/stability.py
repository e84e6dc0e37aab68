"""Which parts of the HTTP interface are promised. The OpenAPI document marks each operation, and some fields."""

from typing import Any

KEY = "x-stability"
STABLE: dict[str, Any] = {KEY: "stable"}
PROVISIONAL: dict[str, Any] = {KEY: "provisional"}
DESCRIPTION = (
    f"Later releases keep the operations whose `{KEY}` is `stable`, with their `operationId` and the fields and "
    "parameters listed here, except those marked `provisional`. An answer may have more keys. All else may change."
)


def marked(document: dict[str, Any]) -> dict[str, Any]:
    """What has not been promised is provisional."""
    for operations in document["paths"].values():
        for operation in operations.values():
            operation.setdefault(KEY, PROVISIONAL[KEY])
    return document
