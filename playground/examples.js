// The colonies that come with the playground, read from the tutorial and from `examples` when it is built.

/** @import { Colony } from "./page/protocol.js" */
import { readdirSync, readFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";

/** The step that a first visit opens on. */
const STARTER = "A trail home";

/** Those of `builtin:NAME`, weakest first. */
const OPPONENTS = {
  idle: "opponents/idle.ant",
  wanderer: "opponents/wanderer.ant",
  homer: "opponents/homer.ant",
  forager: "forager.ant",
  champion: "champion/main.ant",
};

/** @param {string} path */
const read = (path) => readFileSync(path, "utf8").replaceAll("\r\n", "\n");

/** @type {(root: string) => typeof EXAMPLES} */
export function readExamples(root) {
  const steps = tutorial(read(join(root, "docs/tutorial.md")));
  const starter = steps.findIndex(({ name }) => name === STARTER);
  if (starter < 0) throw new Error(`the tutorial has no step "${STARTER}"`);
  const opponents = Object.entries(OPPONENTS).map(([name, entry]) =>
    opponent(name, join(root, "examples", entry)),
  );
  return { steps, starter, opponents };
}

/** Each block of `ant` is a step, and so is each `diff` of the one before. @param {string} page */
function tutorial(page) {
  /** @type {Colony[]} */
  const steps = [];
  let [name, text] = ["", ""];
  for (const [, heading, kind, block] of page.matchAll(/^## (.*)$|^```(\S*)\n([^]*?)^```$/gm)) {
    name = heading ?? name;
    if (kind !== "ant" && kind !== "diff") continue;
    text = kind === "ant" ? block : patched(text, block);
    steps.push({ name, files: [{ name: "colony.ant", text }] });
  }
  return steps;
}

/** @param {string} text @param {string} diff */
function patched(text, diff) {
  const [before, after] = [/^\+.*\n/gm, /^-.*\n/gm].map((other) =>
    diff.replace(other, "").replace(/^./gm, ""),
  );
  if (!text.includes(before)) throw new Error("a diff of the tutorial does not fit the program before it");
  return text.replace(before, () => after);
}

/** A `main.ant` comes with the programs beside it. @type {(name: string, entry: string) => Colony} */
function opponent(name, entry) {
  const [folder, first] = [dirname(entry), basename(entry)];
  const beside =
    first === "main.ant" ? readdirSync(folder, { recursive: true, encoding: "utf8" }).sort() : [];
  const files = [first, ...beside.filter((file) => file.endsWith(".ant") && file !== first)];
  return {
    name,
    files: files.map((file) => ({ name: file.replaceAll("\\", "/"), text: read(join(folder, file)) })),
  };
}
