// Is sent the WebAssembly module, and then answers each request with it, in order.

/** @typedef {{ memory: WebAssembly.Memory, reserve(bytes: number): number, answer(): number, answer_start(): number }} Exports */

/** @type {Promise<Exports> | undefined} */
let started;

onmessage = async ({ data }) => {
  if (!started) {
    started = WebAssembly.instantiate(/** @type {WebAssembly.Module} */ (data)).then(
      ({ exports }) => /** @type {Exports} */ (exports),
    );
    return;
  }
  try {
    const { memory, reserve, answer, answer_start } = await started;
    const request = new TextEncoder().encode(data);
    // Either call may grow the memory, which replaces its buffer.
    const start = reserve(request.length);
    new Uint8Array(memory.buffer, start).set(request);
    const length = answer();
    const reply = new TextDecoder().decode(new Uint8Array(memory.buffer, answer_start(), length));
    postMessage({ reply, bytes: memory.buffer.byteLength });
  } catch (error) {
    postMessage({ crash: String(error) });
  }
};
