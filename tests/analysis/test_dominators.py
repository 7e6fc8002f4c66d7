"""Against the definitions, on random graphs."""

from itertools import product

import pytest

from sass_lsp.analysis.dominators import dominators, post_dominators
from tests.analysis.graphs import random_function, reached


@pytest.mark.parametrize("seed", range(60))
def test_a_dominator_is_on_every_path_from_the_entry(seed):
    graph, function = random_function(seed)
    tree = dominators(function)
    for one, other in product(reached(graph, [0]), repeat=2):
        assert tree.dominates(one, other) == (one == other or other not in reached(graph, [0], one.__eq__))


@pytest.mark.parametrize("seed", range(60))
def test_a_post_dominator_is_on_every_path_to_an_end(seed):
    graph, function = random_function(seed)
    tree, ends = post_dominators(function), {node for node, own in enumerate(graph) if not own}
    for one, other in product(reached(graph, [0]), repeat=2):
        can_end, can_avoid = reached(graph, [other]) & ends, reached(graph, [other], one.__eq__) & ends - {one}
        assert tree.dominates(one, other) == bool(can_end and not can_avoid)
