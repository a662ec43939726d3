// launch.ts PROGRAM: runs a TypeScript file of the current folder in Chromium, and prints what it logs.
// The page's requests are all answered here, so nothing reaches a network.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { createRequire, stripTypeScriptTypes } from "node:module";
import { basename, extname } from "node:path";

// An import would not look in NODE_PATH.
const { chromium } = createRequire(import.meta.url)("playwright-core");

// Only an isolated page has SharedArrayBuffer.
const headers = { "Cross-Origin-Opener-Policy": "same-origin", "Cross-Origin-Embedder-Policy": "require-corp" };
const input = readFileSync(0);

function resource(path) {
    if (path === "/") return { contentType: "text/html", body: "<link rel=icon href=data:,><body>" };
    if (path === "/input") return { contentType: "text/plain", body: input };
    const file = path === "/host.ts" ? new URL("browser.ts", import.meta.url) : `${basename(path, extname(path))}.ts`;
    return { contentType: "text/javascript", body: stripTypeScriptTypes(readFileSync(file, "utf8")) };
}

async function logOf(program) {
    const lines = [];
    console.log = (...words) => lines.push(`${words.join(" ")}\n`);
    await import(`/${program}`);
    return lines.join("");
}

const browser = await chromium.launch({
    executablePath: execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
    args: ["--js-flags=--expose-gc", "--enable-precise-memory-info", "--disable-gpu", "--host-resolver-rules=MAP * ~NOTFOUND"],
});
try {
    const page = await browser.newPage();
    await page.route("**", (route) => route.fulfill({ headers, ...resource(new URL(route.request().url()).pathname) }));
    await page.goto("http://localhost/");
    process.stdout.write(await page.evaluate(logOf, process.argv[2]));
} finally {
    await browser.close();
}
