import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { test } from "node:test";
import { buildSync } from "esbuild";
import { eventually, inEachBrowser } from "./browsers";
import { folder, put } from "./package-setup";

const QUESTIONS = `
  const world = new World({ teleports: "links.csv", files: { "links.csv": "x1,y1,x2,y2\\n1,1,18,20" } });
  const failure = (attempt) => { try { attempt(); } catch (error) { return String(error); } };
  const answers = [
    world.tour([[20, 20], [0, 1]], { start: [0, 0] }).order,
    failure(() => world.tour("none.csv")),
    failure(() => world.matrix(Array.from({ length: 19000 }, (_, n) => [n, 0]))),
    world.route([0, 0], [20, 20]).cost,
  ];`;
const ANSWERS = [
  [1, 0],
  "InputError: none.csv: there is no such file; without a disk, pass its content in files",
  "InputError: a matrix of 19000 x 19000 costs takes 2888 MB, and there is not that much memory",
  14,
];
const HEAD = '<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,">';

inEachBrowser((tabs) => {
  test("the package works through a bundler", async () => {
    const entry = put("app.js", `import { World } from "gridhop"; ${QUESTIONS} self.answers = answers;`);
    const { warnings } = buildSync({
      entryPoints: [entry],
      bundle: true,
      outfile: join(folder, "bundle.js"),
    });
    assert.deepEqual(warnings, []);
    const page = await tabs.open(put("app.html", `${HEAD}<script src="bundle.js"></script>`));
    assert.deepEqual(await page.evaluate("self.answers"), ANSWERS);
  });

  test("the package works as a plain module, in a worker", async (context) => {
    const site: Record<string, string | Buffer> = {
      "/": `${HEAD}<script>
        new Worker("worker.js", { type: "module" }).onmessage = ({ data }) => { self.answers = data; };
      </script>`,
      "/worker.js": `import { World } from "./gridhop.js"; ${QUESTIONS} postMessage(answers);`,
      "/gridhop.js": readFileSync(join(folder, "node_modules/gridhop/gridhop.js")),
    };
    // Browsers load no modules from disk.
    const server = createServer(({ url = "" }, response) => {
      response
        .setHeader("Content-Type", url.endsWith(".js") ? "text/javascript" : "text/html")
        .end(site[url]);
    });
    context.after(() => server.close().closeAllConnections());
    await once(server.listen(0, "127.0.0.1"), "listening");
    const page = await tabs.open(put("empty.html", HEAD));
    await page.goto(`http://127.0.0.1:${(server.address() as AddressInfo).port}/`);
    await eventually(() => page.evaluate("self.answers"), ANSWERS);
  });
});
