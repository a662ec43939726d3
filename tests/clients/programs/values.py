"""Python checks no types, so a value may be anything. The input has one score as three packets."""

import array
import dataclasses
import sys

import deep


class Whole:
    """Like one of numpy's integers, it is no `int`."""

    def __init__(self, number):
        self.number = number

    def __index__(self):
        return self.number


class Real:
    """Like numpy's `float32`, it is no `float`."""

    def __init__(self, number):
        self.number = number

    def __float__(self):
        return self.number


def check(what, holds):
    if not holds:
        print(f"wrong: {what}")


def outcome(action, *arguments):
    try:
        return action(*arguments)
    except (deep.WireError, TypeError) as error:
        return error


KITE = deep.Kite(5, 41.0, 22.5, 90.0, 200, deep.KiteFlags(True, False, True))
INPUT = deep.Input(deep.Button.JUMP, 7, True)
TRANSFORM = deep.Transform((1.0, 2.0), (3.0, 4.0, 5.0), (0.0, 0.0, 0.0, 1.0))
BAG = deep.Bag(
    [1.5], [b"\1"], "bag", {1: 0.5}, {1, 2}, (0.5, b"ab"), 2**100, None, deep.OrderWalk(2.5)
)


def pack_with(value, **fields):
    pack = getattr(deep, f"pack_{type(value).__name__.lower()}")
    return outcome(pack, dataclasses.replace(value, **fields))


def look_alikes_pack_the_same():
    check("the kite", pack_with(KITE) == bytes.fromhex("05019a00e140c805"))
    for value, fields in [
        (KITE, {"id": Whole(5), "tension": Whole(200)}),
        (KITE, {"x": 41, "heading": 90}),
        (KITE, {"x": Real(41.0), "heading": Real(90.0)}),
        (INPUT, {"button": 1}),
        (INPUT, {"weapon": Whole(7)}),
        (TRANSFORM, {"scale": [1, 2], "position": (Real(3.0), 4, 5), "rotation": [0, 0, 0, 1]}),
        (BAG, {"weights": (1.5,), "rows": [bytearray(b"\1")], "seen": frozenset({1, 2})}),
        (BAG, {"total": Whole(2**100)}),
    ]:
        check(fields, pack_with(value, **fields) == pack_with(value))


def wrong_values_are_refused():
    for value, name, wrongs in [
        (KITE, "tension", [1.5, float("nan"), "1", None, -1, 256, Whole(256), 10**400]),
        (KITE, "x", ["41", None, float("inf"), 10**400, 1e300, 1j]),
        (KITE, "heading", ["90", None, float("nan"), 10**400]),
        (INPUT, "button", [2, 0.5, "Jump", None, []]),
        (INPUT, "weapon", [8, -1, 0.5, None]),
        (TRANSFORM, "scale", [(1.0,), (1.0, 2.0, 3.0), None, "12", (1e39, 0.0), (10**400, 0.0)]),
        (TRANSFORM, "rotation", [(0.0, 0.0, 1.0), None, ("0", 0, 0, 1), (1e200,) * 4]),
        (BAG, "weights", [None, 3, ["1"], [0.0] * 10]),
        (BAG, "rows", [[3], ["a"], [None], [[256]]]),
        (BAG, "label", [b"bag", None, 3]),
        (BAG, "prices", [{256: 0.5}, {"1": 0.5}, {1: None}, None]),
        (BAG, "seen", [[1, 1], {256}, None]),
        (BAG, "spare", [(0.5,), (0.5, b"abc"), (0.5, b"ab", 1), (0.5, 2), 0]),
        (BAG, "total", [2**128, -1, 0.5]),
        (BAG, "order", [None, 0, deep.OrderRest, KITE]),
    ]:
        for wrong in wrongs:
            try:
                packed = pack_with(value, **{name: wrong})
            except Exception as error:  # noqa: BLE001
                packed = repr(error)
            check(f"{name} = {wrong!r:.40} gave {packed}", isinstance(packed, Exception))


def sets_are_real_sets():
    spots = {deep.Spot(1, [2, -3]), deep.Spot(1, [])}
    groups = {deep.Group({1, 9}), deep.Group(set())}
    index = deep.Index({deep.Button.JUMP, deep.Button.BACK}, spots, groups, {(2, -3), ()})
    back = deep.unpack_index(deep.pack_index(index))
    check("an index", back == index and type(back.spots) is set)
    check("keys", deep.Spot(1, [2, -3]) in back.spots and deep.Group({9, 1}) in back.groups)
    check("a bag", deep.unpack_bag(deep.pack_bag(BAG)) == BAG)
    check("a variant", deep.unpack_input(deep.pack_input(INPUT)).button is deep.Button.JUMP)
    repeated = outcome(deep.unpack_index, bytes([2, 1, 1, 0, 0, 0]))
    check("a repeated key", isinstance(repeated, deep.WireError) and repeated.kind == "Invalid")


def receive(packet):
    receiver = deep.ScoreReceiver()
    receiver.unpack(packet)
    return receiver.get(7)


def any_buffer_is_read_and_nothing_else():
    score = deep.Score(258, "é" * 40, b"\1\2\3")
    readers = [deep.unpack_score, lambda packet: deep.ScoreDecoder().unpack(packet), receive]
    for read, digits in zip(readers, sys.stdin.read().split(), strict=True):
        packet = bytes.fromhex(digits)
        signed = memoryview(array.array("b", packet))
        for buffer in [packet, bytearray(packet), memoryview(b"x" + packet)[1:], signed]:
            value = outcome(read, buffer)
            check(f"{buffer!r:.30} gave {value}", value == score and type(value.badge) is bytes)
        for other in [digits, list(packet), len(packet), None]:
            check(f"{other!r:.30} is no buffer", isinstance(outcome(read, other), TypeError))


look_alikes_pack_the_same()
wrong_values_are_refused()
sets_are_real_sets()
any_buffer_is_read_and_nothing_else()
print("done")
