// The script of a web worker. Its first message is the compiled WebAssembly module. Every later message is a
// request, and the worker replies to the requests in order.

import { handle, initSync } from "engine-bindings";

/** @type {WebAssembly.Memory | undefined} */
let memory;

onmessage = ({ data }) => {
  try {
    if (memory) postMessage({ reply: handle(data), memoryBytes: memory.buffer.byteLength });
    else memory = initSync({ module: data }).memory;
  } catch (error) {
    // A panic, a stack overflow or a failed allocation leaves the instance unusable, so the page replaces the worker.
    postMessage({ crash: String(error) });
  }
};
