"""Which kinds of finding in shipped code have been read, and whether each is true."""

import re
import tomllib
from functools import cache
from pathlib import Path

UNREAD = "unread"


@cache
def _kinds() -> list[dict[str, str]]:
    kinds: list[dict[str, str]] = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))["kinds"]
    return kinds


def verdict_on(code: str, message: str, path: Path) -> tuple[str, str]:
    """With the name of its kind."""
    for kind in _kinds():
        if kind["code"] == code and re.search(kind["message"], message) and re.search(kind["path"], path.as_posix()):
            return kind["verdict"], kind["name"]
    return UNREAD, ""
