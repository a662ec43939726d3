// Entities arrive at different rates, so each is drawn just far enough in the past to lie between two of its values.
import type { Entity } from "./town.ts";

/** In ticks. It allows for packets that come a little late. */
const MARGIN = 2;
/** A timeline that is this many ticks late runs at twice the speed. */
const CATCH_UP_TICKS = 15;
const SLOWEST_PACE = 0.5;
/** A hidden tab draws nothing, but its packets still come. */
const MOST_SAMPLES = 64;

export interface Pose {
    x: number;
    y: number;
    /** In radians. */
    heading: number;
}

interface Sample extends Pose {
    tick: number;
}

export class Timeline {
    /** The newest value. */
    entity: Entity;
    /** The moment that is drawn. It never goes back, and never passes the newest value. */
    shownTick: number;
    /** The oldest first. Only the first lies at or before `shownTick`. */
    private readonly samples: Sample[];
    /** The ticks from one value to the next, of late. */
    private usualGap = 1;

    constructor(tick: number, entity: Entity) {
        this.entity = entity;
        this.shownTick = tick;
        this.samples = [sampleOf(tick, entity)];
    }

    add(tick: number, entity: Entity): void {
        this.entity = entity;
        this.usualGap = (this.usualGap + tick - this.newest.tick) / 2;
        this.samples.push(sampleOf(tick, entity));
        if (this.samples.length > MOST_SAMPLES) this.show(this.samples[1].tick);
    }

    /** Lets `ticks` pass. It changes pace to reach the right lag, since a jump would be seen. */
    advance(ticks: number, serverTick: number): void {
        const lateness = serverTick - this.usualGap - MARGIN - this.shownTick;
        const pace = Math.max(1 + lateness / CATCH_UP_TICKS, SLOWEST_PACE);
        this.show(Math.min(this.shownTick + pace * ticks, this.newest.tick));
    }

    pose(): Pose {
        const [from, to] = this.samples;
        if (this.samples.length === 1) return from;
        const part = (this.shownTick - from.tick) / (to.tick - from.tick);
        return {
            x: from.x + part * (to.x - from.x),
            y: from.y + part * (to.y - from.y),
            heading: from.heading + part * shorterTurn(from.heading, to.heading),
        };
    }

    private get newest(): Sample {
        return this.samples[this.samples.length - 1];
    }

    private show(tick: number): void {
        this.shownTick = tick;
        while (this.samples.length > 1 && this.samples[1].tick <= tick) this.samples.shift();
    }
}

function sampleOf(tick: number, entity: Entity): Sample {
    return { tick, ...entity.position, heading: "heading" in entity ? entity.heading : 0 };
}

function shorterTurn(from: number, to: number): number {
    const turns = (to - from) / (2 * Math.PI);
    return (turns - Math.round(turns)) * 2 * Math.PI;
}
