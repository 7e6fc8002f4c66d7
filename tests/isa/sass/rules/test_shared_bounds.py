from tests.ordering import codes, findings, sass

SIZED = '.section .nv.shared.k,"aw",@nobits\n.zero 256\n.section .text.k,"ax",@progbits\n'
BODY = "STS [R1], R0\nBAR.SYNC 0x0\ns1 | LDS R3, [RZ+{}]\nw1 | EXIT"


def test_a_read_past_the_end():
    (finding,) = findings(sass(BODY.format("0x100"), head=SIZED))
    assert (
        finding.message == "Thread 0 reads bytes 0x100..0x103, which lie past the kernel's 256 bytes of shared memory."
    )
    assert codes(sass(BODY.format("0xfc"), head=SIZED)) == []


def test_memory_that_the_launch_adds():
    assert codes(sass("STS [R1+0x100], R0\n" + BODY.format("0x100"), head=SIZED)) == []


def test_alignment():
    assert codes(sass("s1 | LDS.64 R2, [R1]\nw1 | EXIT")) == ["shared-bounds"]
    assert codes(sass("s1 | LDS R2, [R1]\nw1 | EXIT")) == []


def test_only_the_last_thread_is_past_the_end():
    (finding,) = findings(sass(BODY.replace("RZ", "R1").format("0x4"), head=SIZED))
    assert finding.message.startswith("Thread 63 reads bytes 0x100..0x103, which lie past")
