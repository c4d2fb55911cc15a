// Builds the playground as a static site: `node playground/build.js [FOLDER]`, by default into `target/playground`.
// It needs Node, npm, and Rust with the target wasm32-unknown-unknown.

import { execFileSync, execSync } from "node:child_process";
import { createHash } from "node:crypto";
import { copyFileSync, existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { readExamples } from "./examples.js";

const HERE = import.meta.dirname;
const ROOT = resolve(HERE, "..");
const OUT = resolve(process.argv[2] ?? join(ROOT, "target/playground"));

const PACKAGE = ["--locked", "-p", "ant-playground", "--target", "wasm32-unknown-unknown"];
/** The compiler recurses as on a native stack. Below 2 GiB, an address is a positive number in JavaScript. */
const LINKING = [`-zstack-size=${8 << 20}`, `--max-memory=${2 ** 31}`];
const VIEWER_POLICY =
  "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; base-uri 'none'; form-action 'none'";

/** @param {string[]} path */
const read = (...path) => readFileSync(join(...path), "utf8");

/** Returns the path of a file that the viewer exports. @param {string} name */
const viewerFile = (name) => fileURLToPath(import.meta.resolve(`antsc-viewer/${name}`));

/** @param {string[]} args */
function cargo(...args) {
  // The messages of panics would otherwise publish the builder's home folder.
  const env = { ...process.env, CARGO_ENCODED_RUSTFLAGS: `--remap-path-prefix=${homedir()}=~` };
  return execFileSync("cargo", args, {
    cwd: ROOT,
    env,
    encoding: "utf8",
    stdio: ["ignore", "pipe", "inherit"],
  });
}

function compileEngine() {
  const flags = [
    "--profile",
    "wasm",
    "--crate-type",
    "cdylib",
    "--message-format",
    "json-render-diagnostics",
  ];
  const messages = cargo("rustc", ...PACKAGE, ...flags, "--", ...LINKING.map((flag) => `-Clink-arg=${flag}`));
  const files = messages
    .trim()
    .split("\n")
    .flatMap((line) => JSON.parse(line).filenames ?? []);
  return readFileSync(files.findLast((file) => file.endsWith(".wasm")));
}

/** The viewer's own page, with another script and one style sheet. @param {string} stamp */
function viewerPage(stamp) {
  const index = viewerFile("index.html");
  const page = read(index);
  const sheets = /<link rel="stylesheet" href="(.*)" \/>\s*/g;
  const head = `<meta http-equiv="Content-Security-Policy" content="${VIEWER_POLICY}" />
    <link rel="stylesheet" href="viewer.css?${stamp}" />
    <script type="module" src="viewer.js?${stamp}"></script>`;
  return {
    html: page.replace(sheets, "").replace(/<script .*<\/script>/, head),
    css:
      [...page.matchAll(sheets)].map(([, sheet]) => read(dirname(index), sheet)).join("") +
      read(HERE, "page/match/viewer.css"),
  };
}

/** Ours, and those of what is bundled. @param {string[]} inputs */
function licences(inputs) {
  const folders = new Set(
    inputs.flatMap((input) => /^node_modules\/(@[^/]+\/)?[^/]+/.exec(input)?.[0] ?? []),
  );
  const scripts = [...folders].map((folder) => {
    const notices = readdirSync(join(ROOT, folder)).filter((file) => /^licen[cs]e/i.test(file));
    return [folder.replace("node_modules/", ""), ...notices.map((file) => read(ROOT, folder, file))].join(
      "\n\n",
    );
  });
  const tree = cargo(
    "tree",
    ...PACKAGE,
    "--edges",
    "normal,no-proc-macro",
    "--prefix",
    "none",
    "--format",
    "{p}: {l}",
  );
  const crates = new Set(
    tree
      .replace(/ \(.*?\)(?=: )| \(\*\)$/gm, "")
      .split("\n")
      .sort(),
  );
  return [
    read(ROOT, "LICENSE-MIT"),
    ...scripts,
    `engine.wasm holds these crates:\n${[...crates].join("\n")}\n`,
  ].join("\n\n----\n\n");
}

if (!existsSync(join(ROOT, "node_modules")))
  execSync("npm ci --no-audit --no-fund", { cwd: ROOT, stdio: "inherit" });
const { build } = await import("esbuild");
const engine = compileEngine();
const { outputFiles, metafile } = await build({
  absWorkingDir: ROOT,
  entryPoints: {
    main: "playground/page/main.js",
    style: "playground/page/style.css",
    worker: "playground/page/worker.js",
    viewer: "playground/page/match/viewer.js",
  },
  define: { EXAMPLES: JSON.stringify(readExamples(ROOT)) },
  outdir: OUT,
  bundle: true,
  minify: true,
  metafile: true,
  write: false,
});

// A browser must not join a file from its cache to those of a later build.
const stamp = [engine, ...outputFiles.map(({ contents }) => contents), ...Object.values(viewerPage(""))]
  .reduce((hash, part) => hash.update(part), createHash("sha256"))
  .digest("hex")
  .slice(0, 10);
const viewer = viewerPage(stamp);
mkdirSync(OUT, { recursive: true });
for (const { path, contents } of outputFiles) writeFileSync(path, contents);
for (const [name, content] of Object.entries({
  "index.html": read(HERE, "page/index.html").replaceAll("?stamp", `?${stamp}`),
  "viewer.html": viewer.html,
  "viewer.css": viewer.css,
  "engine.wasm": engine,
  "licences.txt": licences(Object.keys(metafile.inputs)),
}))
  writeFileSync(join(OUT, name), content);
copyFileSync(viewerFile("icon.svg"), join(OUT, "icon.svg"));
console.log(`The playground is in ${OUT}. Any web server can serve that folder.`);
