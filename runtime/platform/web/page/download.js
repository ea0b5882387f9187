// Fetching the engine and the game.

/** Fetches files side by side, and keeps a <progress> up to date. Gives a Blob for each. */
export async function download(names, progress) {
  const responses = await Promise.all(names.map(async (name) => {
    // Asking the server each time keeps a new engine from meeting a cached old script.
    const response = await fetch(name, { cache: "no-cache" });
    if (!response.ok) throw new Error(`the server answered ${response.status} for ${name}`);
    return response;
  }));
  const sizes = responses.map((response) => Number(response.headers.get("Content-Length")));
  const total = sizes.reduce((sum, size) => sum + size);
  let received = 0;
  return Promise.all(responses.map((response, index) => {
    let left = sizes[index]; // more than this arrives if the server has compressed it
    const counter = new TransformStream({
      transform(bytes, output) {
        const counted = Math.min(bytes.length, left);
        left -= counted;
        received += counted;
        if (total) progress.value = received / total;
        output.enqueue(bytes);
      },
    });
    return new Response(response.body.pipeThrough(counter)).blob();
  }));
}

export async function inflate(stream, format) {
  const inflated = stream.pipeThrough(new DecompressionStream(format));
  return new Uint8Array(await new Response(inflated).arrayBuffer());
}

/** Yields the path and the bytes of each file in a zip that `troupe pack` wrote. */
export async function* unzip(blob) {
  const bytes = new Uint8Array(await blob.arrayBuffer());
  const view = new DataView(bytes.buffer);
  const short = (at) => view.getUint16(at, true);
  const long = (at) => view.getUint32(at, true);
  const end = bytes.length - 22;
  if (end < 0 || long(end) !== 0x06054b50) throw new Error("game.zip is damaged");

  for (let entry = long(end + 16); long(entry) === 0x02014b50;) {
    const name = entry + 46;
    const nameEnd = name + short(entry + 28);
    const header = long(entry + 42);
    const start = header + 30 + short(header + 26) + short(header + 28);
    const stored = bytes.slice(start, start + long(entry + 20));
    const isDeflated = short(entry + 10) !== 0;
    yield {
      path: new TextDecoder().decode(bytes.subarray(name, nameEnd)),
      bytes: isDeflated ? await inflate(new Response(stored).body, "deflate-raw") : stored,
    };
    entry = nameEnd + short(entry + 30) + short(entry + 32);
  }
}
