// Unpacks the solver. A worker does that while the page draws itself.

import { fromBase64 } from "../files/embedded";

export async function compile(gzipInBase64: string): Promise<WebAssembly.Module> {
  const unpacked = new Blob([fromBase64(gzipInBase64)]).stream().pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compile(await new Response(unpacked).arrayBuffer());
}
