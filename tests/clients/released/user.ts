// Frozen. The input has Rust's bytes for this world, a keyframe of a tally, and that type's fingerprint.
import * as deep from "./deep.ts";
import { Mode, TALLY_FINGERPRINT, TallyDecoder, WORLD_MAX_SIZE, WireError, packWorld, unpackTally, unpackWorld } from "./deep.ts";
import type { ErrorKind, Event, Lights, Result, SlotU8, Tally, World } from "./deep.ts";
import { readInput } from "./host.ts";

function check(what: string, holds: boolean) {
    if (!holds) console.log(`wrong: ${what}`);
}

const bytes = (digits: string): Uint8Array => Uint8Array.from(digits.match(/../g) ?? [], (pair) => parseInt(pair, 16));
const [packet, keyframe, fingerprint] = readInput().split(" ");

const events: Event[] = [
    { kind: "Ping" },
    { kind: "Move", x: -1, type: 2 },
    { kind: "Say", value: "hi" },
    { kind: "Hit", item1: 3, item2: 4 },
];
const slot: SlotU8 = { item: 10 }, outcome: Result = { kind: "Ok", value: 11 }, lights: Lights = { isLit: true };
const mode: Mode.HighWind = Mode.HighWind;
const world: World = {
    tickCount: 1n << 60n,
    wide: (1n << 64n) | 2n,
    title: "é",
    events,
    raw: bytes("05"),
    scores: new Map([[6, -7]]),
    seen: new Set([8]),
    position: [1, 2, 3],
    row: new Array<number>(40).fill(0),
    host: bytes("7f000001"),
    maybe: [null],
    pair: [9, true],
    slot,
    outcome,
    lights,
    mode,
};

const packed: Uint8Array = packWorld(world);
check("pack", packed.join() === bytes(packet).join() && packed.length <= WORLD_MAX_SIZE);
const back = unpackWorld(packed), move = back.events[1];
back.position[0] = 4;
check("unpack", move.kind === "Move" && move.x === -1 && back.scores.get(6) === -7 && Mode[back.mode] === "HighWind");
const unknown = deep.unpackEvent(bytes("0900"));
check("an unknown variant", unknown.kind === "Unknown" && unknown.tag === 9);
check("a fingerprint", TALLY_FINGERPRINT === BigInt(fingerprint));
check("a function as a value", [bytes("0102")].map(unpackTally)[0].value === 258);

try {
    unpackTally(bytes("01"));
    check("a refusal", false);
} catch (error) {
    const kind: ErrorKind = "UnexpectedEnd";
    check("an error", error instanceof WireError && error.kind === kind && error.path === "Tally.0" && error.name === "WireError");
}
check("a new error", new WireError("Stale", "Tally").message === "Tally: Stale");

const decoder: { unpack(packet: Uint8Array): Tally; ack(): Uint8Array } = new TallyDecoder();
check("a decoder", decoder.unpack(bytes(keyframe)).value === 258 && decoder.ack().length === 4);

const math: deep.Math_ = { value: 1 }, error: deep.TypeError = { value: 2 }, returned: deep.ReturnType = { value: 3 };
const builder: deep.StringBuilder = { value: 4 }, culture: deep.CultureInfo = { value: 5 };
const change: deep.ReplicaChange = { value: 6 }, view: deep.ArrayBufferView = { value: 7 };
const spelling = deep.packSpelling({ toString: math, deconstruct: error, appendTo: returned, print: builder, hash: culture, same: change, view });
check("spelling", spelling.join() === "1,2,3,4,5,6,7" && deep.unpackMath(bytes("01")).value === deep.MATH_MAX_SIZE);
console.log("done");
