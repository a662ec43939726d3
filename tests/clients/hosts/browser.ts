// What a program imports as `host.ts` in Chromium. `node.ts` has the same.
const input = await (await fetch("/input")).text();

export const readInput = () => input;

export const inAnotherRealm = (expression) => document.body.appendChild(document.createElement("iframe")).contentWindow.eval(expression);

export function heldBytes() {
    // The second collection waits until the buffers of the first are freed.
    gc();
    gc();
    return performance.memory.usedJSHeapSize;
}
