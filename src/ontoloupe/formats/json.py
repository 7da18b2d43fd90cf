"""JSON as Python values, with faults reported by their line."""

import json
from pathlib import Path
from typing import Any

from ontoloupe.errors import FileError


def load_json(text: str, path: Path) -> Any:
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        ended = error.pos >= len(text.rstrip()) or error.msg.startswith("Unterminated")
        cause = "the file is cut short" if ended else error.msg.removesuffix(" at")
        raise FileError(path, f"not valid JSON: {cause}", error.lineno) from error
    except ValueError as error:
        raise FileError(path, "not valid JSON: a number has too many digits") from error
