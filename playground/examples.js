// Reads the colonies that come with the playground from the tutorial and from `examples`. `build.js` bundles them.

/** @import { Colony } from "./page/protocol.js" */
import { readdirSync, readFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";

/** The heading of the tutorial's step that opens on a first visit. */
const STARTER = "A trail home";

/** The entry file of each `builtin:NAME` colony, relative to `examples`. The weakest colony is first. */
const OPPONENTS = {
  idle: "opponents/idle.ant",
  wanderer: "opponents/wanderer.ant",
  homer: "opponents/homer.ant",
  forager: "forager.ant",
  champion: "champion/main.ant",
};

/** Matches a section's heading, or a fenced code block with its language. */
const HEADING_OR_BLOCK = /^## (.*)$|^```(\S*)\n([^]*?)^```$/gm;

/** @param {string} path */
const readText = (path) => readFileSync(path, "utf8").replaceAll("\r\n", "\n");

/** @param {string} root The repository's folder. @returns {typeof EXAMPLES} */
export function readExamples(root) {
  const steps = tutorialSteps(readText(join(root, "docs/tutorial.md")));
  const starter = steps.findIndex(({ name }) => name === STARTER);
  if (starter < 0) throw new Error(`the tutorial has no step "${STARTER}"`);
  const opponents = Object.entries(OPPONENTS).map(([name, entryFile]) =>
    readOpponent(name, join(root, "examples", entryFile)),
  );
  return { steps, starter, opponents };
}

/**
 * Returns a colony for each step of the tutorial, named after its section. A step is an `ant` block, or a `diff`
 * block that changes the previous step.
 * @param {string} markdown
 */
function tutorialSteps(markdown) {
  /** @type {Colony[]} */
  const steps = [];
  let name = "";
  let text = "";
  for (const [, heading, language, block] of markdown.matchAll(HEADING_OR_BLOCK)) {
    name = heading ?? name;
    if (language !== "ant" && language !== "diff") continue;
    text = language === "ant" ? block : applyDiff(text, block);
    steps.push({ name, files: [{ name: "colony.ant", text }] });
  }
  return steps;
}

/**
 * Applies a diff of one hunk, whose lines start with a space, `+` or `-`.
 * @param {string} text
 * @param {string} diff
 */
function applyDiff(text, diff) {
  const before = diff.replace(/^\+.*\n/gm, "").replace(/^./gm, "");
  const after = diff.replace(/^-.*\n/gm, "").replace(/^./gm, "");
  if (!text.includes(before)) throw new Error("a diff of the tutorial does not fit the program before it");
  // In a replacement that is given as a string, `$` would have a special meaning.
  return text.replace(before, () => after);
}

/**
 * Reads a built-in colony. If its entry file is a `main.ant`, it includes every `.ant` file beside it.
 * @param {string} name
 * @param {string} entryPath
 * @returns {Colony}
 */
function readOpponent(name, entryPath) {
  const folder = dirname(entryPath);
  const entryFile = basename(entryPath);
  const paths = [entryFile];
  if (entryFile === "main.ant") {
    const all = readdirSync(folder).sort();
    paths.push(...all.filter((path) => path.endsWith(".ant") && path !== entryFile));
  }
  const files = paths.map((path) => ({
    name: path.replaceAll("\\", "/"),
    text: readText(join(folder, path)),
  }));
  return { name, files };
}
