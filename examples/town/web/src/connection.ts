// The WebSocket. Every message goes through the export, in both directions.
import { type FromPage, type Rules, type ToPage, packFromPage, unpackToPage } from "./town.ts";

export type Ending =
    | { kind: "Unreachable" }
    | { kind: "Closed" }
    | { kind: "Failed"; error: unknown };

export interface Visitor {
    wishes(): FromPage;
    onWelcome(rules: Rules): void;
    /** `bytes` is the size of the whole message, which is what the budget limits. */
    onUpdate(update: Extract<ToPage, { kind: "Update" }>, bytes: number): void;
    onEnd(ending: Ending): void;
}

export function join(port: number, visitor: Visitor): void {
    let ending: Ending = { kind: "Unreachable" };
    const url = `ws://127.0.0.1:${port}`;
    if (!URL.canParse(url)) return visitor.onEnd(ending);

    const socket = new WebSocket(url);
    socket.binaryType = "arraybuffer";
    socket.onopen = () => (ending = { kind: "Closed" });
    socket.onclose = () => visitor.onEnd(ending);
    socket.onmessage = ({ data }: MessageEvent<ArrayBuffer>) => {
        try {
            const message = unpackToPage(data);
            if (message.kind === "Welcome") visitor.onWelcome(message.rules);
            else visitor.onUpdate(message, data.byteLength);
            // The server holds back while answers are missing, so a slow page is never flooded.
            if (socket.readyState === WebSocket.OPEN) socket.send(packFromPage(visitor.wishes()));
        } catch (error) {
            // A WebSocket damages nothing, so a refusal will not mend itself.
            console.error(error);
            ending = { kind: "Failed", error };
            socket.close();
        }
    };
}
