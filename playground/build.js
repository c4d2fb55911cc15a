// Builds the playground as a static site: `node playground/build.js [FOLDER]`, by default into `target/playground`.
// It needs Node, npm, and Rust with the target wasm32-unknown-unknown.

import { execSync, spawn } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { copyFileSync, existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { readExamples } from "./examples.js";

const HERE = import.meta.dirname;
const ROOT = resolve(HERE, "..");
const OUT = resolve(process.argv[2] ?? join(ROOT, "target/playground"));

/** Cargo's arguments that select the crate that becomes `engine.wasm`. */
const ENGINE_CRATE = ["--locked", "-p", "ant-playground", "--target", "wasm32-unknown-unknown"];
/** Cargo's arguments that select the program that runs wasm-bindgen. */
const BINDGEN_CRATE = ["--locked", "--quiet", "-p", "ant-playground-bindgen"];
/** The compiler is recursive, so it gets as much stack as a native program has. */
const STACK_BYTES = 8 << 20;
/** A job that needs more memory than this fails, and its worker is replaced. */
const MAX_MEMORY_BYTES = 2 ** 31;
const VIEWER_POLICY =
  "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; base-uri 'none'; form-action 'none'";

/** @param {string[]} path */
const readText = (...path) => readFileSync(join(...path), "utf8");

/** Returns the path of a file that the viewer exports. @param {string} name */
const viewerFile = (name) => fileURLToPath(import.meta.resolve(`antsc-viewer/${name}`));

/**
 * Runs Cargo and returns its standard output. Throws if Cargo fails.
 * @param {string[]} args
 * @param {Record<string, string>} [env] Variables to add to the environment.
 */
async function cargo(args, env) {
  const child = spawn("cargo", args, {
    cwd: ROOT,
    env: { ...process.env, ...env },
    stdio: ["ignore", "pipe", "inherit"],
  });
  const [output, [status]] = await Promise.all([text(child.stdout), once(child, "close")]);
  if (status !== 0) throw new Error(`cargo ${args.join(" ")} failed`);
  return output;
}

/** Compiles the engine's crate, and returns the path of the WebAssembly module. @returns {Promise<string>} */
async function compileEngine() {
  const cargoFlags = ["--profile=wasm", "--crate-type=cdylib", "--message-format=json-render-diagnostics"];
  const rustcFlags = [
    `-Clink-arg=-zstack-size=${STACK_BYTES}`,
    `-Clink-arg=--max-memory=${MAX_MEMORY_BYTES}`,
  ];
  // The paths in panic messages would otherwise publish the name of the builder's home folder.
  const env = { CARGO_ENCODED_RUSTFLAGS: `--remap-path-prefix=${homedir()}=~` };
  const messages = await cargo(["rustc", ...ENGINE_CRATE, ...cargoFlags, "--", ...rustcFlags], env);
  const lines = messages.trim().split("\n");
  const artifacts = lines.flatMap((line) => JSON.parse(line).filenames ?? []);
  return artifacts.findLast((file) => file.endsWith(".wasm"));
}

/** Returns the finished WebAssembly, and the path of the JavaScript module that wasm-bindgen generates for it. */
async function buildEngine() {
  // Optimising the engine uses only one core, so the generator is compiled at the same time.
  const [module] = await Promise.all([compileEngine(), cargo(["build", ...BINDGEN_CRATE])]);
  const folder = join(dirname(module), "bindings");
  await cargo(["run", ...BINDGEN_CRATE, "--", module, folder]);
  return { wasm: readFileSync(join(folder, "engine_bg.wasm")), bindingsPath: join(folder, "engine.js") };
}

/**
 * Returns the viewer's page, changed to load the playground's script, and all its style sheets joined into one.
 * @param {string} buildHash
 */
function viewerPage(buildHash) {
  const indexPath = viewerFile("index.html");
  const page = readText(indexPath);
  const sheetLinks = /<link rel="stylesheet" href="(.*)" \/>\s*/g;
  const sheets = [...page.matchAll(sheetLinks)].map(([, href]) => readText(dirname(indexPath), href));
  const head = `<meta http-equiv="Content-Security-Policy" content="${VIEWER_POLICY}" />
    <link rel="stylesheet" href="viewer.css?${buildHash}" />
    <script type="module" src="viewer.js?${buildHash}"></script>`;
  return {
    html: page.replace(sheetLinks, "").replace(/<script .*<\/script>/, head),
    css: sheets.join("") + readText(HERE, "page/match/viewer.css"),
  };
}

/** Returns the name and the licence text of each npm package in the bundles. @param {string[]} bundledFiles */
function packageLicences(bundledFiles) {
  const folders = new Set(
    bundledFiles.flatMap((file) => /^node_modules\/(@[^/]+\/)?[^/]+/.exec(file)?.[0] ?? []),
  );
  return [...folders].map((folder) => {
    const name = folder.replace("node_modules/", "");
    const files = readdirSync(join(ROOT, folder)).filter((file) => /^licen[cs]e/i.test(file));
    return [name, ...files.map((file) => readText(ROOT, folder, file))].join("\n\n");
  });
}

/** Returns a list of the crates in the WebAssembly, each with the name of its licence. */
async function crateLicences() {
  const flags = ["--edges=normal,no-proc-macro", "--prefix=none", "--format={p}: {l}"];
  const tree = await cargo(["tree", ...ENGINE_CRATE, ...flags]);
  // Cargo prints the folder of a local crate in parentheses, and marks a repeated crate with `(*)`.
  const lines = tree.replace(/ \(.*?\)(?=: )| \(\*\)$/gm, "").split("\n");
  return `engine.wasm holds these crates:\n${[...new Set(lines)].sort().join("\n")}\n`;
}

/** Returns a short hash of the contents of some files. @param {(string | Uint8Array)[]} contents */
function shortHash(contents) {
  const hash = createHash("sha256");
  for (const content of contents) hash.update(content);
  return hash.digest("hex").slice(0, 10);
}

if (!existsSync(join(ROOT, "node_modules")))
  execSync("npm ci --no-audit --no-fund", { cwd: ROOT, stdio: "inherit" });
// These are imported only now, because they need packages that may just have been installed.
const { build } = await import("esbuild");
const { manualPages } = await import("./manual.js");
const examples = readExamples(ROOT);
const { wasm, bindingsPath } = await buildEngine();
const { outputFiles, metafile } = await build({
  absWorkingDir: ROOT,
  entryPoints: {
    main: "playground/page/main.js",
    style: "playground/page/style.css",
    manual: "playground/page/manual.css",
    worker: "playground/page/worker.js",
    viewer: "playground/page/match/viewer.js",
  },
  alias: { "engine-bindings": bindingsPath },
  define: { EXAMPLES: JSON.stringify(examples) },
  outdir: OUT,
  bundle: true,
  minify: true,
  metafile: true,
  write: false,
});

// The page puts this hash in the address of each file, so a browser never mixes cached files with a later build.
const buildHash = shortHash([
  wasm,
  ...outputFiles.map(({ contents }) => contents),
  ...Object.values(viewerPage("")),
  ...Object.values(manualPages(ROOT, examples.steps, "")),
]);
const viewer = viewerPage(buildHash);
const licences = [
  readText(ROOT, "LICENSE-MIT"),
  ...packageLicences(Object.keys(metafile.inputs)),
  await crateLicences(),
];
const otherFiles = {
  "index.html": readText(HERE, "page/index.html").replaceAll("?build", `?${buildHash}`),
  "viewer.html": viewer.html,
  "viewer.css": viewer.css,
  ...manualPages(ROOT, examples.steps, buildHash),
  "engine.wasm": wasm,
  "licences.txt": licences.join("\n\n----\n\n"),
};
mkdirSync(OUT, { recursive: true });
for (const { path, contents } of outputFiles) writeFileSync(path, contents);
for (const [name, content] of Object.entries(otherFiles)) writeFileSync(join(OUT, name), content);
copyFileSync(viewerFile("icon.svg"), join(OUT, "icon.svg"));
console.log(`The playground is in ${OUT}. Any web server can serve that folder.`);
