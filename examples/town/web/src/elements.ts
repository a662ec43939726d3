// Typed access to the elements of `index.html`.

export function element<T extends HTMLElement>(id: string, type: new () => T): T {
    const found = document.getElementById(id);
    if (!(found instanceof type)) throw new TypeError(`#${id} is not an ${type.name}`);
    return found;
}

/** Clears a canvas, and returns a context that counts in CSS pixels and is sharp on any screen. */
export function blankContext(canvas: HTMLCanvasElement): CanvasRenderingContext2D {
    const width = Math.round(canvas.clientWidth * devicePixelRatio);
    const height = Math.round(canvas.clientHeight * devicePixelRatio);
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });

    const context = canvas.getContext("2d");
    if (context === null) throw new TypeError(`#${canvas.id} has no 2D context`);
    context.reset();
    context.scale(devicePixelRatio, devicePixelRatio);
    return context;
}
