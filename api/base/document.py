"""Completes the OpenAPI document with the parts that no view describes."""

from pathlib import Path
from typing import Any

import yaml

from common.problems import CONTENT_TYPE


def complete(result: dict[str, Any], **_: Any) -> dict[str, Any]:
    parts = yaml.safe_load(Path(__file__).with_suffix(".yaml").read_text())
    schemas = result["components"]["schemas"]
    schemas |= parts["schemas"]
    for name, example in parts["examples"].items():
        schemas[name]["examples"] = [example]
    content = {CONTENT_TYPE: {"schema": {"$ref": "#/components/schemas/Problem"}}}
    for operations in result["paths"].values():
        for operation in operations.values():
            operation["responses"]["4XX"] = {"description": "Refused.", "content": content}
            operation["responses"]["503"] = {"description": "Try again.", "content": content}
    return result | {"webhooks": parts["webhooks"]}
