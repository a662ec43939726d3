// Bytes come in many wrappers. The input has one score as a plain packet, a keyframe and a replica's opening.
import { ScoreDecoder, ScoreReceiver, WireError, packScore, unpackScore } from "./deep.ts";
import { inAnotherRealm, readInput } from "./host.ts";

type Input = Parameters<typeof unpackScore>[0];

const readers = {
    unpack: unpackScore,
    decoder: (input: Input) => new ScoreDecoder().unpack(input),
    receiver: (input: Input) => {
        const receiver = new ScoreReceiver();
        receiver.unpack(input);
        return receiver.get(7n);
    },
};

function filled<T extends ArrayBufferLike>(buffer: T, bytes: number[], offset = 0) {
    new Uint8Array(buffer).fill(0xff).set(bytes, offset);
    return buffer;
}

function wrappers(bytes: number[]): Record<string, Input> {
    const { length } = bytes, wider = () => filled(new ArrayBuffer(length + 7), bytes, 4);
    return {
        ArrayBuffer: filled(new ArrayBuffer(length), bytes),
        SharedArrayBuffer: filled(new SharedArrayBuffer(length), bytes),
        "resizable ArrayBuffer": filled(Reflect.construct(ArrayBuffer, [length, { maxByteLength: 999 }]), bytes),
        "shared Uint8Array": new Uint8Array(filled(new SharedArrayBuffer(length), bytes)),
        Uint8Array: new Uint8Array(wider(), 4, length),
        Int8Array: new Int8Array(wider(), 4, length),
        DataView: new DataView(wider(), 4, length),
        ...(length % 2 === 0 && { Uint16Array: new Uint16Array(wider(), 4, length / 2) }),
        ...(typeof Buffer === "function" && { Buffer: Buffer.from(wider(), 4, length) }),
        "foreign Uint8Array": inAnotherRealm(`Uint8Array.of(${bytes})`),
        "foreign ArrayBuffer": inAnotherRealm(`Uint8Array.of(${bytes}).buffer`),
    };
}

function thrown(action: () => unknown) {
    try {
        action();
    } catch (error) {
        return error;
    }
    return "nothing";
}

const packets = readInput().split(" ").map((digits) => (digits.match(/../g) ?? []).map((pair) => parseInt(pair, 16)));
Object.entries(readers).forEach(([reader, read], at) => {
    const bytes = packets[at];
    for (const [wrapper, input] of Object.entries(wrappers(bytes))) {
        const error = thrown(() => {
            const score = read(input);
            // The score keeps nothing of its packet.
            new Uint8Array(ArrayBuffer.isView(input) ? input.buffer : input).fill(0);
            const text = `${score?.points} ${score?.name} ${score?.badge}`;
            if (text !== `258 ${"é".repeat(40)} 1,2,3`) throw new Error(text);
        });
        if (error !== "nothing") console.log(`${reader} of ${wrapper}: ${error}`);
    }
    const others = { Blob: new Blob([Uint8Array.from(bytes)]), text: "\x01\x02", array: bytes, number: 90, null: null, undefined, object: { byteLength: 90 } };
    for (const [name, other] of Object.entries(others)) {
        const error = thrown(() => read(other as unknown as Input));
        if (!(error instanceof TypeError)) console.log(`${reader} of ${name} threw ${error}`);
    }
    if (!(thrown(() => read(new ArrayBuffer(0))) instanceof WireError)) console.log(`${reader} does not refuse an empty buffer`);
});

// Programs send or transfer `bytes.buffer`, so it must hold those bytes and no others.
const score = unpackScore(Uint8Array.from(packets[0]));
for (const bytes of [packScore(score), new ScoreDecoder().ack(), new ScoreReceiver().ack()]) {
    if (bytes.buffer.byteLength !== bytes.length) console.log(`${bytes.length} bytes lie in a buffer of ${bytes.buffer.byteLength}`);
}
console.log("done");
