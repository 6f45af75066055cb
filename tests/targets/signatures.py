"""Reads a universal Mach-O program's code signatures, as the kernel and codesign would."""

import hashlib
import struct
from dataclasses import dataclass

LC_SEGMENT_64, LC_CODE_SIGNATURE = 0x19, 0x1D
CODE_DIRECTORY, INFO_PLIST, REQUIREMENTS, RESOURCES = 0, 1, 2, 3
AD_HOC, SHA_256 = 2, 2


@dataclass
class Signature:
    identifier: str
    sealed: dict[int, bytes]  # The hash of each thing besides the code, by its slot.


def programs_in(universal: bytes) -> list[bytes]:
    magic, count = struct.unpack_from(">2I", universal)
    assert magic == 0xCAFEBABE
    places = [struct.unpack_from(">2I", universal, 16 + 20 * index) for index in range(count)]
    return [universal[offset : offset + size] for offset, size in places]


def signature_offset(program: bytes) -> int:
    at, offsets = 32, []
    for _ in range(struct.unpack_from("<I", program, 16)[0]):
        kind, size = struct.unpack_from("<2I", program, at)
        if kind == LC_CODE_SIGNATURE:
            offset, length = struct.unpack_from("<2I", program, at + 8)
            assert offset + length == len(program)
            offsets.append(offset)
        if kind == LC_SEGMENT_64 and program[at + 8 :].startswith(b"__LINKEDIT"):
            assert sum(struct.unpack_from("<2Q", program, at + 40)) == len(program)
        at += size
    (offset,) = offsets
    return offset


def verify(program: bytes) -> Signature:
    """Fails unless the signature is ad hoc, and covers every byte before it."""
    start = signature_offset(program)
    magic, _, count = struct.unpack_from(">3I", program, start)
    assert magic == 0xFADE0CC0
    blobs = {}
    for slot, offset in struct.iter_unpack(">2I", program[start + 12 : start + 12 + 8 * count]):
        (length,) = struct.unpack_from(">I", program, start + offset + 4)
        blobs[slot] = program[start + offset : start + offset + length]

    directory = blobs[CODE_DIRECTORY]
    magic, _, _, flags, hashes, name, others, pages, limit, size, kind, _, page_bits = (
        struct.unpack_from(">9I4B", directory))
    assert (magic, flags & AD_HOC, limit, kind) == (0xFADE0C02, AD_HOC, start, SHA_256)
    page = 1 << page_bits
    wanted = [hashlib.sha256(program[at : min(at + page, limit)]).digest() for at in range(0, limit, page)]
    assert directory[hashes : hashes + pages * size] == b"".join(wanted)

    sealed = {slot: directory[hashes - slot * size :][:size] for slot in range(1, others + 1)}
    if REQUIREMENTS in blobs:
        assert sealed[REQUIREMENTS] == hashlib.sha256(blobs[REQUIREMENTS]).digest()
    return Signature(directory[name : directory.index(0, name)].decode(), sealed)
