import random

from sass_lsp.sass._sieve import possible_landmarks
from sass_lsp.sass.outline import _classify
from tools.fuzz import PIECES, seed_document

RECORD = "        /*0000*/ \t.byte\t0x04, 0x2f"


def test_the_sieve_passes_over_code_and_data_alone():
    lines = ["", "  /*0000*/ NOP ; /* 0x0 */", "/*0010*/ .word 0x1", "a:", "/*0020*/ NOP ; /* a", "/*/", RECORD]
    assert possible_landmarks([*lines, "\ud800", "\0 /*"]) == [3, 4, 5, 6, 7, 8]


def test_the_sieve_loses_no_landmark_of_a_damaged_listing():
    chance, seeds, lines = random.Random(0), [*seed_document("examples/saxpy.cuobjdump.sass").lines, RECORD], []
    for line in chance.choices(seeds, k=20_000):
        for _ in range(chance.randrange(4)):
            column = chance.randint(0, len(line))
            piece = chance.choice(("/*", "*/", "*", "/", chance.choice(PIECES).strip("\r\n")))
            line = line[:column] + piece + line[column + chance.choice((0, 0, 1, 200)) :]
        lines.append(line)
    landmarks = {number for number, line in enumerate(lines) if _classify(line)}
    assert len(landmarks) > 1000
    assert landmarks <= set(possible_landmarks(lines))
