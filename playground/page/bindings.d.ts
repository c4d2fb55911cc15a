/**
 * The parts of wasm-bindgen's output for `src/exports.rs` that the worker uses. `build.js` generates that module
 * and bundles it under this name. It is declared here so that the type check does not need a build.
 */
declare module "engine-bindings" {
  /** Instantiates the compiled module. It must be called before `handle`. */
  export function initSync(options: { module: WebAssembly.Module }): { memory: WebAssembly.Memory };
  /** Takes a request as JSON and returns the response as JSON. Throws if the WebAssembly traps. */
  export function handle(request: string): string;
}
