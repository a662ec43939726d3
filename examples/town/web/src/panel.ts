// The budget's control, and the figures beside the map.
import { COLOURS, LAG_COLOURS } from "./colours.ts";
import { blankContext, element } from "./elements.ts";
import type { Rules } from "./town.ts";

/** It is less than the town needs, so that the priorities show. */
const FIRST_BUDGET = 500;
const CHARTED_MILLISECONDS = 5000;

interface Arrival {
    time: number;
    bytes: number;
    budget: number;
}

export class Panel {
    private readonly slider = element("budget", HTMLInputElement);
    private readonly chart = element("chart", HTMLCanvasElement);
    /** The oldest first. */
    private readonly arrivals: Arrival[] = [];
    private waiting = 0;

    constructor() {
        element("lag-scale", HTMLElement).style.background = `linear-gradient(to right, ${LAG_COLOURS.join()})`;
    }

    get budget(): number {
        return this.slider.valueAsNumber;
    }

    enable({ leastBudget, mostBudget }: Rules): void {
        this.slider.min = String(leastBudget);
        this.slider.max = String(mostBudget);
        this.slider.valueAsNumber = FIRST_BUDGET;
        this.slider.disabled = false;
    }

    record(bytes: number, budget: number, waiting: number): void {
        const time = performance.now();
        this.waiting = waiting;
        this.arrivals.push({ time, bytes, budget });
        while (this.arrivals[0].time < time - CHARTED_MILLISECONDS) this.arrivals.shift();
    }

    draw(held: number): void {
        const now = performance.now();
        const lastSecond = this.arrivals.filter(({ time }) => time > now - 1000);
        showNumber("budget-shown", this.budget);
        showNumber("rate", lastSecond.reduce((sum, { bytes }) => sum + bytes, 0));
        showNumber("packets", lastSecond.length);
        showNumber("held", held);
        showNumber("waiting", this.waiting);
        this.drawChart(now);
    }

    /** The area is what was sent, and the dashed line is the budget. */
    private drawChart(now: number): void {
        if (this.arrivals.length === 0) return;
        const context = blankContext(this.chart);
        const { clientWidth: width, clientHeight: height } = this.chart;
        const top = 1.1 * Number(this.slider.max);
        const x = (time: number): number => width * (1 - (now - time) / CHARTED_MILLISECONDS);
        const trace = (figure: "bytes" | "budget"): void => {
            context.beginPath();
            for (const arrival of this.arrivals) context.lineTo(x(arrival.time), height * (1 - arrival[figure] / top));
        };

        trace("bytes");
        context.lineTo(x(this.arrivals[this.arrivals.length - 1].time), height);
        context.lineTo(x(this.arrivals[0].time), height);
        context.fillStyle = COLOURS.traffic;
        context.fill();

        trace("budget");
        context.setLineDash([4, 3]);
        context.strokeStyle = COLOURS.accent;
        context.stroke();
    }
}

function showNumber(id: string, value: number): void {
    element(id, HTMLElement).textContent = value.toLocaleString("en");
}
