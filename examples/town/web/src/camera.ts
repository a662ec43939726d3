// Where the visitor looks. Dragging and the arrow keys move it, and the wheel zooms.
import type { Point } from "./town.ts";

/** In metres from the middle, along each axis. A `Point` holds more than this. */
const REACH = 150;
const METRES_A_SECOND = 50;
const LEAST_SPAN = 30;
const MOST_SPAN = 320;

export class Camera {
    position: Point = { x: 0, y: 0 };
    /** The metres that the shorter side of the canvas shows. */
    private span = 244;
    private readonly heldKeys = new Set<string>();
    private readonly canvas: HTMLCanvasElement;

    constructor(canvas: HTMLCanvasElement) {
        this.canvas = canvas;
        canvas.onkeydown = ({ key }) => void this.heldKeys.add(key);
        canvas.onkeyup = ({ key }) => void this.heldKeys.delete(key);
        canvas.onblur = () => this.heldKeys.clear();
        canvas.onpointerdown = ({ pointerId }) => canvas.setPointerCapture(pointerId);
        canvas.onpointermove = ({ pointerId, movementX, movementY }) => {
            if (!canvas.hasPointerCapture(pointerId)) return;
            this.move(-movementX / this.pixelsAMetre, -movementY / this.pixelsAMetre);
        };
        canvas.onwheel = (event) => {
            event.preventDefault();
            this.span = clamp(this.span * Math.exp(event.deltaY / 600), LEAST_SPAN, MOST_SPAN);
        };
    }

    get pixelsAMetre(): number {
        return Math.min(this.canvas.clientWidth, this.canvas.clientHeight) / this.span;
    }

    advance(seconds: number): void {
        const step = (key: string): number => (this.heldKeys.has(key) ? METRES_A_SECOND * seconds : 0);
        this.move(step("ArrowRight") - step("ArrowLeft"), step("ArrowDown") - step("ArrowUp"));
    }

    private move(right: number, down: number): void {
        const { x, y } = this.position;
        this.position = { x: clamp(x + right, -REACH, REACH), y: clamp(y + down, -REACH, REACH) };
    }
}

function clamp(value: number, least: number, most: number): number {
    return Math.min(Math.max(value, least), most);
}
