// Answers each line of its input. `driver.rs` describes them.
import * as deep from "./deep.ts";
import { heldBytes, readInput } from "./host.ts";

type Decoder = { unpack(bytes: Uint8Array): unknown; ack(): Uint8Array };
type Receiver = Decoder & {
    changes(): { kind: "Added" | "Changed" | "Removed"; id: bigint; entity?: unknown }[];
    entries(): Iterable<[bigint, unknown]>;
    get(id: bigint): unknown;
    tickOf(id: bigint): number | undefined;
    size: number;
};

const find = <T>(name: string) => (deep as Record<string, unknown>)[name] as T;
const hex = (bytes: Uint8Array) => Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
const fromHex = (digits: string) => Uint8Array.from(digits.match(/../g) ?? [], (pair) => parseInt(pair, 16));
const unpack = (type: string, digits: string) => lend(digits, find<(bytes: Uint8Array) => unknown>(`unpack${type}`));
const pack = (type: string, value: unknown) => attempt(() => hex(find<(value: unknown) => Uint8Array>(`pack${type}`)(value)));

function lend(digits: string, borrower: (bytes: Uint8Array) => unknown) {
    const bytes = fromHex(digits), value = borrower(bytes);
    bytes.fill(0xaa);
    return value;
}

function attempt(action: () => string, describe = (error: deep.WireError) => `! ${error.kind} ${error.path.replaceAll("\n", " ")}`) {
    try {
        return action();
    } catch (error) {
        if (error instanceof deep.WireError) return describe(error);
        throw error;
    }
}

function leaves(value: unknown): string {
    if (value === null) return "";
    if (typeof value === "string") return `'${hex(new TextEncoder().encode(value))} `;
    if (typeof value === "boolean") return `${Number(value)} `;
    if (typeof value === "number" && !Number.isNaN(value) && !(Number.isInteger(value) && Math.abs(value) <= 2 ** 53)) {
        return `#${new BigUint64Array(Float64Array.of(value).buffer)[0]?.toString(16)} `;
    }
    if (typeof value !== "object") return `${value} `;
    return (Symbol.iterator in value ? [...(value as Iterable<unknown>)] : Object.values(value)).map(leaves).join("");
}

const kite: deep.Kite = { id: 5, x: 41, y: 22.5, heading: 90, tension: 200, flags: { pulling: true, cut: false, boosting: true } };
const cases: Record<string, () => string[]> = {
    ties: () => [0.25, 0.75].map((value) => pack("Tenths", { value })),
    halves: () => [[1 + 2 ** -11, -3], [1 + 3 * 2 ** -11, 0.25], [65520, 0]].map(([item1, item2]) => pack("Halves", { item1, item2 })),
    surrogates: () => ["\ud83e", "\ude81a", "\ud83e\ude81"].map((value) => pack("Chat", { value })),
    double: () => [pack("Tenths", { value: 0.35 })],
    fraction: () => [1.5, NaN, 256].map((tension) => pack("Kite", { ...kite, tension })),
    "short-array": () => [pack("Turn", { rotation: [0, 0, 1] }), pack("LooseAim", { aim: [1] })],
    long: () => [String(deep.unpackBlob(deep.packBlob({ value: new Uint8Array(5000).fill(1) })).value.reduce((sum, byte) => sum + byte))],
    "modest-peak": () => [process.resourceUsage().maxRSS < 250_000 ? "yes" : "no"],
    view: () => [String(deep.unpackSlotU8(Uint8Array.of(1, 7, 2).subarray(1, 2)).item)],
};

const decoders = new Map<string, Decoder>(), receivers = new Map<string, Receiver>();

const take = (stream: Decoder, digits: string, show: (value: unknown) => string) =>
    attempt(() => show(lend(digits, (bytes) => stream.unpack(bytes))), (error) => `! ${error.kind} `) + hex(stream.ack());

function receive(command: string, receiver: Receiver, word: string) {
    const show = (id: bigint, entity: unknown) => `${id}@${receiver.tickOf(id)} ${leaves(entity)}`;
    if (command === "held") return [...receiver.entries()].map(([id, entity]) => show(id, entity)).join("");
    if (command === "find") {
        const id = BigInt(word), entity = receiver.get(id);
        return entity === undefined && receiver.tickOf(id) === undefined ? "none" : show(id, entity);
    }
    const outcome = `${take(receiver, word, leaves)} ${receiver.size} `, signs = { Added: "+", Changed: "~", Removed: "-" };
    const changes = command === "absorb" ? [] : receiver.changes();
    return outcome + changes.map(({ kind, id, entity }) => signs[kind] + (kind === "Removed" ? `${id} ` : show(id, entity))).join("");
}

function answer(line: string) {
    const [command = "", type = "", word = "", other = ""] = line.split(" ");
    switch (command) {
        case "memory":
            return heldBytes();
        case "case":
            return cases[type]?.().join(" ");
        case "convert":
            return pack(other, unpack(type, word));
        case "unpack":
            return attempt(() => `${leaves(unpack(type, word))}= ${pack(type, unpack(type, word))}`);
        case "restart":
            decoders.delete(type);
            return "";
        case "delta":
        case "feed": {
            const decoder = decoders.get(type) ?? new (find<new () => Decoder>(`${type}Decoder`))();
            decoders.set(type, decoder);
            return take(decoder, word, command === "feed" ? () => "" : leaves);
        }
        case "receiver":
            receivers.set(type, new (find<new (limit?: number) => Receiver>(`${type}Receiver`))(word ? Number(word) : undefined));
            return "";
        default:
            return receive(command, receivers.get(type) as Receiver, word);
    }
}

console.log(readInput().split("\n").map(answer).join("\n"));
