"""Times the exported receiver.

It reads packets in hex, and prints what `compare/clients/town.rs` describes.
"""

import sys
import time

from game import EntityReceiver, pack_entity

SECONDS = 5


def replay(packets: list[bytes]) -> tuple[EntityReceiver, int]:
    receiver, changes = EntityReceiver(), 0
    for packet in packets:
        receiver.unpack(packet)
        for _ in receiver.changes():
            changes += 1
        receiver.ack()
    return receiver, changes


def main() -> None:
    packets = [bytes.fromhex(line) for line in sys.stdin]
    times: list[float] = []
    began = time.perf_counter()
    while time.perf_counter() - began < SECONDS:
        start = time.perf_counter_ns()
        replay(packets)
        times.append((time.perf_counter_ns() - start) / len(packets))
    print(sorted(times)[len(times) // 10])

    receiver, changes = replay(packets)
    print(changes, receiver.ack().hex())
    for entity_id, entity in receiver.items():
        print(entity_id, receiver.tick_of(entity_id), pack_entity(entity).hex())


if __name__ == "__main__":
    main()
