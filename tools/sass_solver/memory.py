"""Asks about no word twice, in this run or a later one. So a run resumes, and a changed solver reruns quickly."""

import pickle
import uuid
from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

from tools import vendor

Answer = TypeVar("Answer")


class Memory(Generic[Answer]):
    def __init__(self, subject: str, chip: str, ask: Callable[[list[int]], list[Answer]]) -> None:
        self._ask = ask
        self._folder = vendor.CACHE / subject / f"{chip}-{vendor.nvdisasm_version(chip)}"
        self._known: dict[int, Answer] = {}
        for path in sorted(self._folder.glob("*")):
            self._known |= pickle.loads(path.read_bytes())

    def __call__(self, words: Sequence[int]) -> list[Answer]:
        if new := [word for word in dict.fromkeys(words) if word not in self._known]:
            answers = dict(zip(new, self._ask(new), strict=True))
            vendor.keep(self._folder / uuid.uuid4().hex, pickle.dumps(answers))
            self._known |= answers
        return [self._known[word] for word in words]
