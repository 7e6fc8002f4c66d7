import pytest

from sass_lsp.analysis.reaching_defs import ENTRY, reaching_definitions
from tests.analysis.graphs import random_function, reached


@pytest.mark.parametrize("seed", range(60))
def test_a_write_reaches_as_far_as_the_next_one_on_each_path(seed):
    graph, function = random_function(seed)
    reaching, nodes = reaching_definitions(function), reached(graph, [0])
    writers = {node for node in nodes if function.writes[node] & 1}
    reach = {
        each: reached(graph, [0] if each == ENTRY else graph[each], writers.__contains__) for each in (ENTRY, *writers)
    }
    for node in nodes:
        assert reaching.definitions(node, 1) == {writer for writer, own in reach.items() if node in own}
    for writer, own in reach.items():
        assert reaching.uses([writer], 1) & nodes == {node for node in own if function.reads[node] & 1}
