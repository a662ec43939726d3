"""Answers each line of its input. `driver.rs` describes them."""

import dataclasses
import gc
import math
import struct
import sys
import tracemalloc

import deep


class OrderedSet(set):
    """It keeps the order of a packet, so that its leaves and its bytes can be compared."""

    def __init__(self, items=()):
        super().__init__()
        self.order = []
        for item in items:
            self.add(item)

    def add(self, item):
        if item not in self:
            super().add(item)
            self.order.append(item)

    def __iter__(self):
        return iter(self.order)


deep.set = OrderedSet
FUNCTIONS = {
    name.replace("_", ""): function
    for name, function in vars(deep).items()
    if name.startswith(("pack_", "unpack_"))
}


def lend(digits, borrower):
    """Packets of different lengths come as different kinds of buffer."""
    data = bytearray.fromhex(digits)
    value = borrower([bytes(data), data, memoryview(data)][len(data) % 3])
    data[:] = b"\xaa" * len(data)
    return value


def unpack(name, digits):
    return lend(digits, FUNCTIONS[f"unpack{name.lower()}"])


def pack(name, value):
    return attempt(lambda: FUNCTIONS[f"pack{name.lower()}"](value).hex())


def attempt(action, with_path=True):
    try:
        return action()
    except deep.WireError as error:
        path = error.path.replace("\n", " ") if with_path else ""
        return f"! {error.kind} {path}"


def members(value):
    return [getattr(value, field.name) for field in dataclasses.fields(value)]


def leaves(value):
    match value:
        case None:
            return ""
        case int():
            return f"{int(value)} "
        case float() if math.isnan(value):
            return "NaN "
        case float() if value.is_integer() and abs(value) <= 2**53:
            return f"{int(value)} "
        case float():
            return f"#{int.from_bytes(struct.pack('>d', value), 'big'):x} "
        case str():
            return f"'{value.encode().hex()} "
        case dict():
            return "".join(map(leaves, value.items()))
        case tuple() | list() | bytes() | set():
            return "".join(map(leaves, value))
        case _:
            return leaves(getattr(value, "TAG", None)) + leaves(members(value))


def again(name, value):
    return f"{leaves(value)}= {pack(name, value)}"


def held_bytes():
    """Tracing is slow, so it starts with the first call."""
    gc.collect()
    tracemalloc.start()
    return tracemalloc.get_traced_memory()[0]


HALVES = [(1 + 2**-11, -3), (1 + 3 * 2**-11, 0.25), (65520, 0)]
CASES = {
    "ties": lambda: [pack("Tenths", deep.Tenths(value)) for value in (0.25, 0.75)],
    "halves": lambda: [pack("Halves", deep.Halves(*pair)) for pair in HALVES],
    "surrogates": lambda: [pack("Chat", deep.Chat(text)) for text in ("\ud83e", "\ude81a", "🪁")],
    "double": lambda: [pack("Tenths", deep.Tenths(0.35))],
    "short-array": lambda: [
        pack("Turn", deep.Turn((0, 0, 1))),
        pack("LooseAim", deep.LooseAim((1,))),
    ],
    "long": lambda: [str(sum(deep.unpack_blob(deep.pack_blob(deep.Blob(b"\1" * 5000))).value))],
}

SIGNS = {"Added": "+", "Changed": "~"}
decoders, receivers = {}, {}


def take(stream, digits, show):
    return attempt(lambda: show(lend(digits, stream.unpack)), with_path=False) + stream.ack().hex()


def decoder(name):
    if name not in decoders:
        decoders[name] = getattr(deep, f"{name}Decoder")()
    return decoders[name]


def absorb(receiver, digits):
    return f"{take(receiver, digits, leaves)} {len(receiver)} "


def held(receiver, number, entity):
    tick = receiver.tick_of(number)
    return "none" if entity is None and tick is None else f"{number}@{tick} {leaves(entity)}"


def report(receiver, change):
    if change.kind == "Removed" and change.entity is None:
        return f"-{change.id} "
    return SIGNS[change.kind] + held(receiver, change.id, change.entity)


def receive(receiver, words):
    match words:
        case ["absorb", digits]:
            return absorb(receiver, digits)
        case ["replica", digits]:
            outcome = absorb(receiver, digits)
            return outcome + "".join(report(receiver, change) for change in receiver.changes())
        case ["held"]:
            return "".join(held(receiver, *item) for item in receiver.items())
        case ["find", number]:
            return held(receiver, int(number), receiver.get(int(number)))


def answer(line):
    match line.split(" "):
        case ["memory"]:
            return held_bytes()
        case ["case", name]:
            return " ".join(CASES[name]())
        case ["convert", name, digits, other]:
            return pack(other, getattr(deep, other)(*members(unpack(name, digits))))
        case ["unpack", name, digits]:
            return attempt(lambda: again(name, unpack(name, digits)))
        case ["restart", name]:
            decoders.pop(name, None)
            return ""
        case ["delta", name, digits]:
            return take(decoder(name), digits, leaves)
        case ["feed", name, digits]:
            return take(decoder(name), digits, lambda _: "")
        case ["receiver", name, *limit]:
            receivers[name] = getattr(deep, f"{name}Receiver")(*map(int, limit))
            return ""
        case [command, name, *words]:
            return receive(receivers[name], [command, *words])


for line in sys.stdin:
    print(answer(line.removesuffix("\n")))
