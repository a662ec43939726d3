// The card over the map, which says why there is no town to see.
import type { Ending } from "./connection.ts";
import { element } from "./elements.ts";

export function hideNotice(): void {
    element("notice", HTMLElement).hidden = true;
}

export function showEnding(ending: Ending, port: number): void {
    const serve = `cargo run --example town -- --web ${port}`;
    switch (ending.kind) {
        case "Unreachable":
            return show("Cannot reach the town", `No server answers on port ${port}. Start one in the repository:`, serve);
        case "Closed":
            return show("The connection has ended", "If the server has stopped, start it again:", serve);
        case "Failed":
            return show("Cannot read the town", `${ending.error}. If the server's types have changed, export them again:`, "npm run export");
    }
}

function show(title: string, detail: string, command: string): void {
    element("notice-title", HTMLElement).textContent = title;
    element("notice-detail", HTMLElement).textContent = detail;
    element("notice-command", HTMLElement).textContent = command;
    element("retry", HTMLButtonElement).onclick = () => location.reload();
    element("notice-advice", HTMLElement).hidden = false;
    element("notice", HTMLElement).hidden = false;
}
