// Draws the town from above. All lengths are in metres, unless their names say pixels.
import type { Camera } from "./camera.ts";
import { COLOURS, lagColour } from "./colours.ts";
import type { Crowd } from "./crowd.ts";
import { blankContext } from "./elements.ts";
import type { Entity, Point, Rules } from "./town.ts";

type Context = CanvasRenderingContext2D;
type Outline = readonly (readonly [x: number, y: number])[];

const GRID_STEP = 10;
const WALKER: Outline = [[1.7, 0], [-1.2, 1.1], [-0.6, 0], [-1.2, -1.1]];
const TRAIL: Outline = [[0, 0.4], [-6, 0], [0, -0.4]];
const DIAMOND: Outline = [[1, 0], [0, 1], [-1, 0], [0, -1]];

export function drawMap(canvas: HTMLCanvasElement, camera: Camera, crowd: Crowd, rules: Rules): void {
    const context = blankContext(canvas);
    const { position, pixelsAMetre } = camera;
    context.translate(canvas.clientWidth / 2, canvas.clientHeight / 2);

    context.save();
    context.scale(pixelsAMetre, pixelsAMetre);
    context.translate(-position.x, -position.y);
    drawGround(context, position, rules.sight, 1 / pixelsAMetre);
    for (const timeline of crowd.timelines.values()) {
        const { x, y, heading } = timeline.pose();
        context.save();
        context.translate(x, y);
        context.rotate(heading);
        drawEntity(context, timeline.entity, (crowd.tick - timeline.shownTick) / rules.ticksASecond);
        context.restore();
    }
    context.restore();

    drawRing(context, rules.near * pixelsAMetre, `top priority · ${rules.near} m`);
    drawRing(context, rules.sight * pixelsAMetre, `edge of sight · ${rules.sight} m`);
}

function drawGround(context: Context, { x, y }: Point, sight: number, onePixel: number): void {
    const light = context.createRadialGradient(x, y, 0, x, y, sight);
    light.addColorStop(0, COLOURS.ground);
    light.addColorStop(1, COLOURS.groundAtEdge);
    fillCircle(context, { x, y }, sight, light);

    // Each line of the grid is a chord of the circle of sight.
    context.beginPath();
    for (const [at, half] of chords(x, sight)) {
        context.moveTo(at, y - half);
        context.lineTo(at, y + half);
    }
    for (const [at, half] of chords(y, sight)) {
        context.moveTo(x - half, at);
        context.lineTo(x + half, at);
    }
    context.lineWidth = onePixel;
    context.strokeStyle = COLOURS.grid;
    context.stroke();
}

function* chords(middle: number, radius: number): Generator<[at: number, halfLength: number]> {
    for (let at = Math.ceil((middle - radius) / GRID_STEP) * GRID_STEP; at < middle + radius; at += GRID_STEP) {
        yield [at, Math.sqrt(radius ** 2 - (at - middle) ** 2)];
    }
}

/** Draws it at the origin, facing along x. */
function drawEntity(context: Context, entity: Entity, lagSeconds: number): void {
    switch (entity.kind) {
        case "Body":
            return fillOutline(context, WALKER, 0.6 + 0.4 * entity.health / 100, lagColour(lagSeconds));
        case "Shot":
            fillOutline(context, TRAIL, 1, COLOURS.trail);
            return fillCircle(context, { x: 0, y: 0 }, 0.5, COLOURS.shot);
        case "Loot":
            return fillOutline(context, DIAMOND, 0.8 + 0.5 * entity.coins / 255, COLOURS.loot);
        case "Door":
            context.lineWidth = 0.25;
            context.strokeStyle = COLOURS.door;
            context.strokeRect(-0.8, -0.8, 1.6, 1.6);
            context.fillStyle = COLOURS.door;
            if (!entity.isOpen) context.fillRect(-0.45, -0.45, 0.9, 0.9);
    }
}

function fillOutline(context: Context, outline: Outline, size: number, colour: string): void {
    context.beginPath();
    for (const [x, y] of outline) context.lineTo(size * x, size * y);
    context.fillStyle = colour;
    context.fill();
}

function fillCircle(context: Context, { x, y }: Point, radius: number, fill: string | CanvasGradient): void {
    context.beginPath();
    context.arc(x, y, radius, 0, 2 * Math.PI);
    context.fillStyle = fill;
    context.fill();
}

/** Draws a circle around the camera, with a label at its top. It counts in pixels. */
function drawRing(context: Context, radiusInPixels: number, label: string): void {
    context.beginPath();
    context.arc(0, 0, radiusInPixels, 0, 2 * Math.PI);
    context.strokeStyle = COLOURS.ring;
    context.stroke();

    context.font = "11px system-ui, sans-serif";
    context.textAlign = "center";
    context.textBaseline = "middle";
    const width = context.measureText(label).width + 16;
    context.beginPath();
    context.roundRect(-width / 2, -radiusInPixels - 10, width, 20, 10);
    context.fillStyle = COLOURS.night;
    context.fill();
    context.stroke();
    context.fillStyle = COLOURS.label;
    context.fillText(label, 0, -radiusInPixels);
}
