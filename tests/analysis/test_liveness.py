import pytest

from sass_lsp.analysis.liveness import liveness
from tests.analysis.graphs import random_function, reached


@pytest.mark.parametrize("seed", range(60))
def test_a_register_is_live_if_some_path_reads_it_before_writing_it(seed):
    graph, function = random_function(seed)
    live = liveness(function)
    for node in reached(graph, [0]):
        for bit in (1, 2, 4):
            ahead = reached(graph, [node], lambda each, bit=bit: function.writes[each] & bit)
            assert bool(live[node] & bit) == any(function.reads[each] & bit for each in ahead)
