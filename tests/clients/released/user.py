"""Frozen. The input has Rust's bytes for this world, a keyframe of a tally, and its fingerprint."""

import deep


def check(what, holds):
    if not holds:
        print(f"wrong: {what}")


packet, keyframe, fingerprint = input().split()
world = deep.World(
    tick_count=1 << 60,
    wide=1 << 64 | 2,
    title="é",
    events=[
        deep.EventPing(),
        deep.EventMove(x=-1, type=2),
        deep.EventSay(value="hi"),
        deep.EventHit(item1=3, item2=4),
    ],
    raw=b"\5",
    scores={6: -7},
    seen={8},
    position=(1.0, 2.0, 3.0),
    row=(0,) * 40,
    host=bytes([127, 0, 0, 1]),
    maybe=(None,),
    pair=(9, True),
    slot=deep.SlotU8(item=10),
    outcome=deep.ResultOk(11),
    lights=deep.Lights(is_lit=True),
    mode=deep.Mode.HIGH_WIND,
)
packed = deep.pack_world(world)
check("pack", packed == bytes.fromhex(packet) and len(packed) <= deep.WORLD_MAX_SIZE)
check("unpack", deep.unpack_world(packed) == world)
check("an unknown variant", deep.unpack_event(b"\x09\0") == deep.EventUnknown(9))
check("a fingerprint", deep.TALLY_FINGERPRINT == int(fingerprint))
check("tags", deep.EventSay.TAG == 2 and deep.Mode(2) is deep.Mode.HIGH_WIND)
check("a union", isinstance(world.events[0], deep.Event))

try:
    deep.unpack_tally(b"\1")
    check("a refusal", False)
except deep.WireError as error:
    check("an error", (error.kind, error.path) == ("UnexpectedEnd", "Tally.0"))

decoder = deep.TallyDecoder()
check("a decoder", decoder.unpack(bytes.fromhex(keyframe)).value == 258 and len(decoder.ack()) == 4)
print("done")
