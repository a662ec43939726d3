// The built page in Chromium, against the running example. `.ci/town` builds both first.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { createRequire } from "node:module";
import { connect } from "node:net";
import { createInterface } from "node:readline";
import { test } from "node:test";
import { preview } from "vite";
import { packFromPage } from "../src/town.ts";

// Only `require` looks in NODE_PATH.
const { chromium } = createRequire(import.meta.url)("playwright-core");

const FIRST_BUDGET = 500;
const LOW_BUDGET = 200;
/** The server sends at most so many messages that the page has not answered. */
const MOST_UNANSWERED = 15;

async function startTown(context) {
    const server = spawn("cargo", ["run", "--quiet", "--example", "town", "--", "--web-check"], { stdio: ["pipe", "pipe", "inherit"] });
    context.after(() => server.kill());
    const exit = once(server, "exit");
    const lines = createInterface(server.stdout)[Symbol.asyncIterator]();
    const nextLine = async () => (await lines.next()).value;
    const { port } = new URL((await nextLine()).replace("town on ", ""));
    return {
        port,
        /** Returns what the only page that is left should hold. */
        async close() {
            server.stdin.end();
            const expected = JSON.parse(await nextLine());
            assert.deepEqual(await exit, [0, null]);
            return expected;
        },
    };
}

async function openPage(context, port) {
    const site = await preview({ preview: { host: "127.0.0.1", port: 0 } });
    context.after(() => site.close());
    const executablePath = execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
    const browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"] });
    context.after(() => browser.close());

    const page = await browser.newPage();
    const errors = [];
    const sizes = [];
    page.on("pageerror", (error) => errors.push(error.message));
    page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
    page.on("websocket", (socket) => socket.on("framereceived", ({ payload }) => sizes.push(payload.length)));
    await page.goto(`${site.resolvedUrls.local[0]}?port=${port}`);
    await page.locator("#notice").waitFor({ state: "hidden" });
    return { page, errors, sizes };
}

async function letTicksPass(page, ticks) {
    const until = (await page.evaluate(() => crowd.tick)) + ticks;
    await page.waitForFunction((until) => crowd.tick >= until, until);
}

async function figure(page, id) {
    return Number((await page.textContent(id)).replaceAll(",", ""));
}

/** The ground and its grid are dark, so most of these are of entities. */
function countBrightPixels() {
    const map = document.getElementById("map");
    const { data } = map.getContext("2d").getImageData(0, 0, map.width, map.height);
    return data.filter((blue, at) => at % 4 === 2 && blue > 180 && data[at + 1] === 255).length;
}

/** A client that answers the welcome, and nothing after it. */
async function joinAndStall(port) {
    const socket = new WebSocket(`ws://127.0.0.1:${port}`);
    await once(socket, "message");
    const stalled = { socket, updates: 0 };
    socket.onmessage = () => stalled.updates++;
    socket.send(packFromPage({ camera: { x: 0, y: 0 }, budget: FIRST_BUDGET }));
    return stalled;
}

test("the page holds what the server sent, within the budget", { timeout: 180_000 }, async (context) => {
    const town = await startTown(context);
    const { page, errors, sizes } = await openPage(context, town.port);

    // None of these may hold up the page: one never shakes hands, one stops answering, and one vanishes.
    const mute = connect(town.port, "127.0.0.1");
    context.after(() => mute.destroy());
    const stalled = await joinAndStall(town.port);
    const vanishing = connect(town.port, "127.0.0.1");
    vanishing.write("GET / HTTP/1.1\r\nHost: 127.0.0.1\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n");
    vanishing.write(`Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: ${btoa("sixteen letters.")}\r\n\r\n`);
    assert.match(String(await once(vanishing, "data")), /^HTTP\/1.1 101/);
    vanishing.resetAndDestroy();
    while (stalled.updates < MOST_UNANSWERED) await letTicksPass(page, 5);
    await letTicksPass(page, 30);
    assert.equal(stalled.updates, MOST_UNANSWERED);
    stalled.socket.close();

    await page.locator("#budget").fill(String(LOW_BUDGET));
    await page.evaluate(() => new Promise(requestAnimationFrame));
    const firstLowPacket = sizes.length + MOST_UNANSWERED;
    await page.mouse.move(900, 400);
    await page.mouse.down();
    await page.mouse.move(700, 500, { steps: 4 });
    await page.mouse.up();
    while (sizes.length < firstLowPacket + 30) await letTicksPass(page, 5);
    assert.ok((await figure(page, "#rate")) > 0);
    assert.ok((await figure(page, "#waiting")) > 0);

    const expected = await town.close();
    await page.getByText("The connection has ended").waitFor();
    assert.equal(expected.budget, LOW_BUDGET);
    assert.ok(expected.camera.x > 20 && expected.camera.y < -10, "dragging moves the camera");
    assert.ok(expected.entities.length > 500);
    const { held, drawn } = await page.evaluate(() => ({
        held: [...crowd.receiver.entries()].map(([id, entity]) => [Number(id), entity]),
        drawn: [...crowd.timelines].map(([id, { entity }]) => [Number(id), entity]).sort(([a], [b]) => a - b),
    }));
    assert.deepEqual(held, expected.entities);
    assert.deepEqual(drawn, expected.entities);
    assert.ok((await page.evaluate(countBrightPixels)) > 5 * held.length, "the entities are on the canvas");

    for (const [budget, packets] of [[FIRST_BUDGET, sizes], [LOW_BUDGET, sizes.slice(firstLowPacket)]]) {
        const largest = Math.max(...packets);
        assert.ok(0.9 * budget < largest && largest <= budget, `${largest} bytes, with a budget of ${budget}`);
    }
    assert.deepEqual(errors, []);
    context.diagnostic(`${held.length} entities agree after ${sizes.length} packets`);

    await page.getByRole("button", { name: "Try again" }).click();
    await page.getByText("Cannot reach the town").waitFor();
});
