// Makes dist/gridhop.html, which holds the planner, its worker and the solver, and needs nothing else.

import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";
import { examplePlan } from "./example";

const MOST_BYTES = 4_000_000;

/** The browser itself then sees to it that nothing is sent anywhere. */
const POLICY =
  "default-src 'none'; script-src 'unsafe-inline' 'wasm-unsafe-eval' blob:; worker-src blob:; " +
  "style-src 'unsafe-inline'; img-src data:; form-action 'none'";

const ICON =
  "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 16 16'><path d='M3 12Q8-3 13 12' fill='none' " +
  "stroke='#e8650f' stroke-width='2'/><g fill='#1463d6'><circle cx='3' cy='12' r='3'/>" +
  "<circle cx='13' cy='12' r='3'/></g></svg>";

const web = fileURLToPath(new URL("..", import.meta.url));

const { outputFiles, metafile } = buildSync({
  absWorkingDir: web,
  entryPoints: { page: "src/planner/main.tsx", worker: "src/planner/solver/worker.ts" },
  outdir: "unwritten",
  write: false,
  bundle: true,
  minify: true,
  metafile: true,
  legalComments: "none",
  target: "es2022",
  loader: { ".png": "empty" },
});

function bundled(name: string): string {
  const text = outputFiles.find(({ path }) => path.endsWith(name))?.text;
  if (!text || /<\/(script|style)|<!--/i.test(text)) throw new Error(`${name} cannot go into a page`);
  return text;
}

function licences(): string {
  const packages = Object.keys(metafile.inputs).flatMap(
    (path) => path.match(/node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? [],
  );
  const licenceOf = (folder: string) => {
    const file = readdirSync(join(web, folder)).find((name) => /^licen[cs]e/i.test(name)) ?? "LICENSE";
    return `${folder.replace("node_modules/", "")}\n\n${readFileSync(join(web, folder, file), "utf8").trim()}`;
  };
  const own = `gridhop\n\n${readFileSync(join(web, "../LICENSE-MIT"), "utf8").trim()}`;
  return [own, ...[...new Set(packages)].sort().map(licenceOf)].join("\n\n\n").replaceAll("--", "- -");
}

const wasm = readFileSync(join(web, "generated/gridhop_bg.wasm"));
const [solver, example] = [gzipSync(wasm, { level: 9 }), Buffer.from(await examplePlan(wasm))];
const page = `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<link rel="icon" href="data:image/svg+xml,${encodeURIComponent(ICON)}">
<title>gridhop</title>
<style>${bundled("page.css")}</style>
</head>
<body>
<noscript>gridhop plans on your own device, so it needs JavaScript.</noscript>
<div id="app"></div>
<script id="solver" type="text/plain">${solver.toString("base64")}</script>
<script id="example" type="text/plain">${example.toString("base64")}</script>
<script id="worker" type="text/plain">${bundled("worker.js")}</script>
<script>${bundled("page.js")}</script>
<!--
${licences()}
-->
</body>
</html>
`;
const size = Buffer.byteLength(page);
if (size > MOST_BYTES) throw new Error(`the page has ${size} bytes, which is past ${MOST_BYTES}`);
mkdirSync(join(web, "dist"), { recursive: true });
writeFileSync(join(web, "dist/gridhop.html"), page);
console.log(`gridhop.html, ${(size / 1e6).toFixed(2)} MB`);
