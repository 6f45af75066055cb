"""Loads an arm64 Mach-O program that imports nothing, by describing its segments in ELF."""

import struct

MACH_HEADER = struct.Struct("<8I")
SEGMENT = struct.Struct("<8x16s4Q2I")
LC_SEGMENT_64, LC_MAIN = 0x19, 0x80000028

ELF_HEADER = struct.Struct("<16s2HI3QI6H")
PROGRAM_HEADER = struct.Struct("<2I6Q")
ET_EXEC, EM_AARCH64, PT_LOAD = 2, 183, 1
PAGE = 0x4000


def as_elf(program: bytes) -> bytes:
    """Each segment goes to the address that it was linked for, so no pointer needs changing."""
    headers, entry, base = [], 0, 0
    at = MACH_HEADER.size
    for _ in range(MACH_HEADER.unpack_from(program)[4]):
        kind, size = struct.unpack_from("<2I", program, at)
        if kind == LC_MAIN:
            (entry,) = struct.unpack_from("<Q", program, at + 8)
        elif kind == LC_SEGMENT_64:
            name, address, length, offset, file_length, _, access = SEGMENT.unpack_from(program, at)
            if name.rstrip(b"\0") == b"__TEXT":
                base = address
            # The bits for reading and for executing have each other's places.
            flags = access & 2 | (access & 1) << 2 | access >> 2 & 1
            if flags:
                headers.append(PROGRAM_HEADER.pack(PT_LOAD, flags, PAGE + offset, address, address,
                                                   file_length, length, PAGE))
        at += size
    header = ELF_HEADER.pack(b"\x7fELF\2\1\1", ET_EXEC, EM_AARCH64, 1, base + entry, ELF_HEADER.size, 0, 0,
                             ELF_HEADER.size, PROGRAM_HEADER.size, len(headers), 0, 0, 0)
    return (header + b"".join(headers)).ljust(PAGE, b"\0") + program
