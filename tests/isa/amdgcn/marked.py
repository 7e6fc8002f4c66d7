from tests.marked import check, open_document


def check_amdgcn(source):
    return check(source, "gfx942")


def codes(source, arch="gfx942"):
    return [finding.code for finding in open_document(source, arch).findings()]


def only_finding(line, marked_text, code, arch):
    (finding,) = open_document(line, arch).findings()
    assert (finding.code, line[finding.span.start : finding.span.end]) == (code, marked_text)
    return finding
