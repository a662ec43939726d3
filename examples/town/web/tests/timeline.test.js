import assert from "node:assert/strict";
import { test } from "node:test";
import { Timeline } from "../src/timeline.ts";

const shot = (x, heading = 0) => ({ kind: "Shot", position: { x, y: 0 }, heading });

/** An entity moves a metre a tick, and is sent when `isSent` says. Returns where it is drawn in two frames a tick. */
function follow(ticks, isSent) {
    const timeline = new Timeline(0, shot(0));
    const places = [];
    for (let tick = 1; tick <= ticks; tick++) {
        if (isSent(tick)) timeline.add(tick, shot(tick));
        for (let frame = 0; frame < 2; frame++) {
            timeline.advance(0.5, tick);
            places.push(timeline.pose().x);
        }
    }
    return places;
}

const steps = (places) => places.slice(1).map((place, frame) => place - places[frame]);

for (const gap of [1, 4, 30]) {
    test(`an entity that is sent every ${gap} ticks comes to move evenly, about that far behind`, () => {
        const places = follow(400, (tick) => tick % gap === 0);
        for (const step of steps(places.slice(-120))) assert.ok(Math.abs(step - 0.5) < 0.03, `a step of ${step}`);
        const lag = 400 - places.at(-1);
        assert.ok(gap <= lag && lag <= gap + 3, `a lag of ${lag}`);
    });
}

test("an entity neither leaps nor goes back when its rate changes", () => {
    const places = follow(600, (tick) => tick < 200 || tick > 400 || tick % 20 === 0);
    for (const step of steps(places)) assert.ok(0 <= step && step < 1.5, `a step of ${step}`);
    assert.ok(places.at(-1) > 595);
});

test("a heading turns the shorter way round", () => {
    for (const [from, to] of [[6.2, 0.1], [0.1, 6.2]]) {
        const timeline = new Timeline(0, shot(0, from));
        timeline.add(2, shot(2, to));
        timeline.advance(1, 3.5);
        const { x, heading } = timeline.pose();
        assert.equal(x, 1);
        assert.ok(Math.abs(Math.sin(heading)) < 0.01 && Math.cos(heading) > 0, `a heading of ${heading}`);
    }
});

test("a timeline that is never drawn forgets its old values", () => {
    const timeline = new Timeline(0, shot(0));
    for (let tick = 1; tick <= 1000; tick++) timeline.add(tick, shot(tick));
    assert.ok(timeline.pose().x > 900);
});
