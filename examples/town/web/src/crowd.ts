// The page's copy of the town: a receiver, and a timeline for each entity that it holds.
import { Timeline } from "./timeline.ts";
import { EntityReceiver } from "./town.ts";

export class Crowd {
    readonly receiver = new EntityReceiver();
    readonly timelines = new Map<bigint, Timeline>();
    /** That of the newest packet. */
    tick = 0;

    receive(packet: Uint8Array): void {
        this.tick = this.receiver.unpack(packet);
        for (const change of this.receiver.changes()) {
            if (change.kind === "Removed") {
                this.timelines.delete(change.id);
                continue;
            }
            const tick = this.receiver.tickOf(change.id) ?? this.tick;
            if (change.kind === "Added") this.timelines.set(change.id, new Timeline(tick, change.entity));
            else this.timelines.get(change.id)?.add(tick, change.entity);
        }
    }

    advance(ticks: number): void {
        for (const timeline of this.timelines.values()) timeline.advance(ticks, this.tick);
    }
}
