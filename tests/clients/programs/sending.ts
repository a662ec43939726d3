// This is only compiled, with the browser's library.
import { type Entity, EntityReceiver, PacketDecoder, packKite, unpackKite } from "./deep.js";

export function relay(ws: WebSocket, channel: RTCDataChannel, buffer: ArrayBuffer, view: DataView, bytes: Uint8Array) {
    const decoder = new PacketDecoder(), receiver = new EntityReceiver(), packet = packKite(unpackKite(buffer));
    ws.send(packet);
    ws.send(decoder.ack());
    ws.send(receiver.ack());
    channel.send(packet);
    void fetch("/", { method: "POST", body: packet });
    for (const input of [buffer, view, bytes, packet]) {
        unpackKite(input);
        decoder.unpack(input);
        receiver.unpack(input);
    }
    const blob = new Blob([packet, decoder.ack(), receiver.ack()]);
    // @ts-expect-error A blob is no buffer.
    unpackKite(blob);
}

export function follow(receiver: EntityReceiver, mirror: Map<bigint, Entity>) {
    for (const change of receiver.changes()) {
        if (change.kind === "Removed") mirror.delete(change.id);
        else mirror.set(change.id, change.entity);
    }
    // @ts-expect-error The entity may not be held.
    mirror.set(7n, receiver.get(7n));
    return new Map<bigint, Entity>(receiver.entries());
}
