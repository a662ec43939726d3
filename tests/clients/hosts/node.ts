// What a program imports as `host.ts` in Node. `browser.ts` has the same.
import { readFileSync } from "node:fs";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";

export const readInput = () => readFileSync(0, "utf8");

export const inAnotherRealm = (expression: string) => runInNewContext(expression);

export function heldBytes() {
    setFlagsFromString("--expose-gc");
    // The second collection waits until the buffers of the first are freed.
    runInNewContext("gc(); gc()");
    const { heapUsed, arrayBuffers } = process.memoryUsage();
    return heapUsed + arrayBuffers;
}
