"""Times the exported snapshot beside a hand-written one.

It reads packets in hex, and prints four times in nanoseconds.
"""

import sys
import time
from collections.abc import Callable
from struct import Struct

from game import Header, Kite, KiteFlags, Snapshot, pack_snapshot, unpack_snapshot

ROUNDS = 200
HEADER = Struct(">2sHHIB")
KITE = Struct(">BHHBBB")
# Python has only doubles. A trip through these rounds to the `f32` that Rust holds.
TWO_SINGLES = Struct("ff")
THREE_SINGLES = Struct("fff")


def pack_by_hand(snapshot: Snapshot) -> bytes:
    """`struct` refuses an integer that does not fit, and `round` a float that is not finite."""
    header, kites = snapshot.header, snapshot.kites
    if len(kites) > 16:
        raise ValueError("refused")
    parts = [HEADER.pack(b"MA", header.sequence, header.ack, header.ack_bits, len(kites))]
    for kite in kites:
        x, y, heading = THREE_SINGLES.unpack(THREE_SINGLES.pack(kite.x, kite.y, kite.heading))
        turn = round(heading * 256.0 / 360.0)
        if kite.id > 15 or not -(2**50) <= turn <= 2**50:
            raise ValueError("refused")
        flags = kite.flags
        bits = (1 if flags.pulling else 0) + (2 if flags.cut else 0) + (4 if flags.boosting else 0)
        parts.append(
            KITE.pack(kite.id, round(x * 10.0), round(y * 10.0), turn & 255, kite.tension, bits)
        )
    return b"".join(parts)


def unpack_by_hand(data: bytes) -> Snapshot:
    magic, sequence, ack, ack_bits, count = HEADER.unpack_from(data)
    if magic != b"MA" or count > 16 or len(data) != 11 + 8 * count:
        raise ValueError("refused")
    kites = []
    for kite_id, across, up, turn, tension, bits in KITE.iter_unpack(data[11:]):
        if kite_id > 15 or bits > 7:
            raise ValueError("refused")
        x, y = TWO_SINGLES.unpack(TWO_SINGLES.pack(across / 10.0, up / 10.0))
        flags = KiteFlags(bits & 1 != 0, bits & 2 != 0, bits & 4 != 0)
        kites.append(Kite(kite_id, x, y, turn * (360 / 256), tension, flags))
    return Snapshot(Header(sequence, ack, ack_bits), kites)


def main() -> None:
    packets = [bytes.fromhex(line) for line in sys.stdin]
    values = list(map(unpack_by_hand, packets))
    assert list(map(unpack_snapshot, packets)) == values
    assert list(map(pack_snapshot, values)) == packets
    assert list(map(pack_by_hand, values)) == packets

    # Each result is dropped at once, so that the cycle collector's work does not hide a difference.
    runs: list[Callable[[], bool]] = [
        lambda: all(map(pack_snapshot, values)),
        lambda: all(map(unpack_snapshot, packets)),
        lambda: all(map(pack_by_hand, values)),
        lambda: all(map(unpack_by_hand, packets)),
    ]
    times: list[list[float]] = [[] for _ in runs]
    for _ in range(ROUNDS):
        for run, turns in zip(runs, times, strict=True):
            start = time.perf_counter_ns()
            assert run()
            turns.append((time.perf_counter_ns() - start) / len(packets))
    print(*(sorted(turns)[ROUNDS // 10] for turns in times))


if __name__ == "__main__":
    main()
