// Answers each line of its input. `driver.rs` describes them.
import { readFileSync } from "node:fs";
import * as deep from "./deep.js";

type Decoder = { unpack(bytes: Uint8Array): unknown; ack(): Uint8Array };

const find = <T>(name: string) => (deep as Record<string, unknown>)[name] as T;
const hex = (bytes: Uint8Array) => Buffer.from(bytes).toString("hex");
const unpack = (type: string, bytes: Uint8Array) => find<(bytes: Uint8Array) => unknown>(`unpack${type}`)(bytes);
const pack = (type: string, value: unknown) => attempt(() => hex(find<(value: unknown) => Uint8Array>(`pack${type}`)(value)));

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
    if (typeof value === "string") return `'${hex(Buffer.from(value))} `;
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
    "modest-memory": () => [process.resourceUsage().maxRSS < 250_000 ? "yes" : "no"],
    view: () => [String(deep.unpackSlotU8(Uint8Array.of(1, 7, 2).subarray(1, 2)).item)],
};

const decoders = new Map<string, Decoder>();

function answer(line: string) {
    const [command, type = "", digits = "", other = ""] = line.split(" "), bytes = Buffer.from(digits, "hex");
    if (command === "case") return cases[type]?.().join(" ");
    if (command === "convert") return pack(other, unpack(type, bytes));
    if (command === "unpack") return attempt(() => `${leaves(unpack(type, bytes))}= ${pack(type, unpack(type, bytes))}`);
    const decoder = (command !== "restart" && decoders.get(type)) || new (find<new () => Decoder>(`${type}Decoder`))();
    decoders.set(type, decoder);
    const show = command === "feed" ? () => "" : leaves;
    return command === "restart" ? "" : attempt(() => show(decoder.unpack(bytes)), (error) => `! ${error.kind} `) + hex(decoder.ack());
}

console.log(readFileSync(0, "utf8").split("\n").map(answer).join("\n"));
