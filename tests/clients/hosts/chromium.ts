// Each line of input names a TypeScript file and its input. The reply is what that file logs in a new page.
// A page's requests are all answered here, so nothing reaches a network.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { createRequire, stripTypeScriptTypes } from "node:module";
import { basename, dirname, join } from "node:path";
import { createInterface } from "node:readline";

// An import would not look in NODE_PATH.
const { chromium } = createRequire(import.meta.url)("playwright-core");

// Only an isolated page has SharedArrayBuffer.
const headers = { "Cross-Origin-Opener-Policy": "same-origin", "Cross-Origin-Embedder-Policy": "require-corp" };

function resource(path, folder, input) {
    if (path === "/") return { contentType: "text/html", body: "<link rel=icon href=data:,><body>" };
    if (path === "/input") return { contentType: "text/plain", body: readFileSync(input) };
    const file = path === "/host.ts" ? new URL("browser.ts", import.meta.url) : join(folder, path.replace(/\.js$/, ".ts"));
    return { contentType: "text/javascript", body: stripTypeScriptTypes(readFileSync(file, "utf8")) };
}

async function logOf(name) {
    const lines = [];
    console.log = (...words) => lines.push(`${words.join(" ")}\n`);
    await import(`/${name}`);
    return lines.join("");
}

async function run(browser, program, input) {
    await using page = await browser.newPage();
    await page.route("**", (route) => route.fulfill({ headers, ...resource(new URL(route.request().url()).pathname, dirname(program), input) }));
    await page.goto("http://localhost/");
    return await page.evaluate(logOf, basename(program));
}

await using browser = await chromium.launch({
    executablePath: execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
    args: ["--js-flags=--expose-gc", "--enable-precise-memory-info", "--disable-gpu", "--host-resolver-rules=MAP * ~NOTFOUND"],
});
for await (const line of createInterface({ input: process.stdin })) {
    const outcome = await run(browser, ...JSON.parse(line)).then((Ok) => ({ Ok }), (error) => ({ Err: error.message }));
    console.log(JSON.stringify(outcome));
}
