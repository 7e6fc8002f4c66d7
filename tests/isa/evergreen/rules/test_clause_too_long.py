from tests.marked import check


def test_eight_fetches_on_r600():
    source = """
        TEX 7 @4
        TEX 8 @20
      ;     ^ error: clause-too-long
    """
    check(source, arch="r600")


def test_sixteen_on_r700():
    source = """
        TEX 15 @4
        TEX 16 @20
      ;     ^^ error: clause-too-long
    """
    check(source, arch="rv770")


def test_more_than_compilers_use_is_a_warning():
    source = """
        TEX 16 @4
      ;     ^^ warning: clause-too-long
        TEX 64 @20
      ;     ^^ error: clause-too-long
    """
    check(source, arch="redwood")
