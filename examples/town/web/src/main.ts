// Joins the town, and wires the parts of the page together. `town.ts` is the export.
import "./style.css";
import { Camera } from "./camera.ts";
import { join } from "./connection.ts";
import { Crowd } from "./crowd.ts";
import { element } from "./elements.ts";
import { drawMap } from "./map.ts";
import { hideNotice, showEnding } from "./notice.ts";
import { Panel } from "./panel.ts";
import type { Rules } from "./town.ts";

const DEFAULT_PORT = 7778;
/** A hidden tab gets no frames, and nothing should leap when it is shown again. */
const LONGEST_FRAME_SECONDS = 0.1;

const port = Number(new URLSearchParams(location.search).get("port")) || DEFAULT_PORT;
const canvas = element("map", HTMLCanvasElement);
const camera = new Camera(canvas);
const crowd = new Crowd();
const panel = new Panel();

function animate(rules: Rules, lastFrame: number): void {
    requestAnimationFrame((now) => {
        const seconds = Math.min((now - lastFrame) / 1000, LONGEST_FRAME_SECONDS);
        camera.advance(seconds);
        crowd.advance(seconds * rules.ticksASecond);
        drawMap(canvas, camera, crowd, rules);
        panel.draw(crowd.receiver.size);
        animate(rules, now);
    });
}

join(port, {
    wishes: () => ({ camera: camera.position, budget: panel.budget }),
    onWelcome(rules) {
        hideNotice();
        panel.enable(rules);
        canvas.focus();
        requestAnimationFrame((now) => animate(rules, now));
    },
    onUpdate({ budget, waiting, packet }, bytes) {
        crowd.receive(packet);
        panel.record(bytes, budget, waiting);
    },
    onEnd: (ending) => showEnding(ending, port),
});

// For the browser's console, and for the tests.
Object.assign(window, { camera, crowd });
