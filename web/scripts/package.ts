// Makes the npm package in dist/package from src/package and the generated WebAssembly, and packs it.

import { execFileSync } from "node:child_process";
import { copyFileSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { buildSync } from "esbuild";

const web = fileURLToPath(new URL("..", import.meta.url));
const project = join(web, "..");
const folder = join(web, "dist/package");
const entry = join(web, "src/package/index.ts");

function writeScript(): void {
  const wasm = readFileSync(join(web, "generated/gridhop_bg.wasm"), "base64");
  buildSync({
    absWorkingDir: web,
    entryPoints: [entry],
    outfile: join(folder, "gridhop.js"),
    bundle: true,
    format: "esm",
    target: "es2022",
    define: { WASM_IN_BASE64: JSON.stringify(wasm) },
  });
}

/** With those that it imports. Node's rules of resolution want the endings that the source leaves out. */
function copyDeclarations(module: string, emitted: string, copied = new Set<string>()): void {
  if (copied.has(module)) return;
  copied.add(module);
  const text = readFileSync(join(emitted, `${module}.d.ts`), "utf8").replace(
    /from "(\.[^"]*)"/g,
    (_, path) => {
      copyDeclarations(join(dirname(module), path), emitted, copied);
      return `from "${path}.js"`;
    },
  );
  const copy = join(folder, "types", `${module}.d.ts`);
  mkdirSync(dirname(copy), { recursive: true });
  writeFileSync(copy, text);
}

function writeTypes(): void {
  const emitted = mkdtempSync(join(tmpdir(), "gridhop-types-"));
  try {
    const flags = ["-p", join(web, "src/package"), "--outDir", emitted];
    execFileSync(join(web, "node_modules/.bin/tsc"), flags, { stdio: "inherit" });
    copyDeclarations("package/index", emitted);
  } finally {
    rmSync(emitted, { recursive: true });
  }
}

/** The project's own manifest serves an install from git. The archive's differs in its paths, and needs no build. */
function writeManifest(): void {
  const own = readFileSync(join(project, "package.json"), "utf8").replaceAll("web/dist/package/", "");
  const manifest = { ...JSON.parse(own), files: undefined, scripts: undefined };
  if (!readFileSync(join(project, "Cargo.toml"), "utf8").includes(`\nversion = "${manifest.version}"`))
    throw new Error("package.json and Cargo.toml must have the same version");
  writeFileSync(join(folder, "package.json"), `${JSON.stringify(manifest, null, 2)}\n`);
}

rmSync(folder, { recursive: true, force: true });
writeScript();
writeTypes();
writeManifest();
copyFileSync(join(project, "docs/javascript.md"), join(folder, "README.md"));
for (const licence of ["LICENSE-APACHE", "LICENSE-MIT"])
  copyFileSync(join(project, licence), join(folder, licence));
execFileSync("npm", ["pack", "--silent", "--pack-destination", ".."], { cwd: folder, stdio: "inherit" });
