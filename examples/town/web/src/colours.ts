// The colours on the canvases. The legend in `style.css` has the same ones.

export const COLOURS = {
    accent: "#5eead4",
    traffic: "#5eead444",
    ground: "#16233a",
    groundAtEdge: "#0c1220",
    grid: "#8fa8d812",
    ring: "#8fa8d855",
    label: "#b4c0d8",
    night: "#080b14",
    shot: "#ff7a66",
    trail: "#ff7a6655",
    loot: "#fbc94b",
    door: "#aab6cc",
} as const;

/** In seconds. These are the ends of the scale in `index.html`. */
const LEAST_LAG = 0.1;
const MOST_LAG = 1.6;
const SHADES = 24;

/** From fresh to stale. */
export const LAG_COLOURS = Array.from({ length: SHADES }, (_, shade) => {
    const part = shade / (SHADES - 1);
    return `hsl(${168 + 142 * part} ${80 - 15 * part}% ${66 + 4 * Math.sin(Math.PI * part)}%)`;
});

export function lagColour(seconds: number): string {
    const part = Math.log(Math.max(seconds, LEAST_LAG) / LEAST_LAG) / Math.log(MOST_LAG / LEAST_LAG);
    return LAG_COLOURS[Math.round(Math.min(part, 1) * (SHADES - 1))];
}
