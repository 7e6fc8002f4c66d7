import pickle
from pathlib import Path

import pytest

from sass_lsp.base.messages import moved, on_line
from sass_lsp.base.wording import listed


def test_a_message_follows_its_own_files_lines_and_no_other_number():
    message = "line 9: " + listed(["a " + on_line(0), "b " + on_line(1, Path("k.inc")), "c " + on_line(2)])
    assert (
        moved(pickle.loads(pickle.dumps(message)), 10) == "line 9: a on line 11, b on line 2 of k.inc and c on line 13"
    )


def test_an_f_string_is_refused_since_it_would_lose_the_lines():
    with pytest.raises(TypeError):
        f"{on_line(0)}."
