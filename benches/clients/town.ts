// Times the exported receiver. It reads packets in hex, and prints what `compare/clients/town.rs` describes.
import { readFileSync } from "node:fs";
import { EntityReceiver, packEntity } from "./game.js";

const MILLISECONDS = 5000;

function replay(packets: Uint8Array[]): { receiver: EntityReceiver; changes: number; ack: Uint8Array } {
    const receiver = new EntityReceiver();
    let changes = 0, ack = receiver.ack();
    for (const packet of packets) {
        receiver.unpack(packet);
        receiver.changes().forEach(() => changes++);
        ack = receiver.ack();
    }
    return { receiver, changes, ack };
}

function hex(bytes: Uint8Array): string {
    return Buffer.from(bytes).toString("hex");
}

const packets = readFileSync(0, "utf8").split("\n").map((line) => Uint8Array.from(Buffer.from(line, "hex")));
const times: number[] = [];
for (const began = performance.now(); performance.now() - began < MILLISECONDS;) {
    const start = performance.now();
    replay(packets);
    times.push(1e6 * (performance.now() - start) / packets.length);
}
console.log(times.sort((a, b) => a - b)[Math.floor(times.length / 10)]);

const { receiver, changes, ack } = replay(packets);
console.log(`${changes} ${hex(ack)}`);
for (const [id, entity] of receiver.entries()) console.log(`${id} ${receiver.tickOf(id)} ${hex(packEntity(entity))}`);
