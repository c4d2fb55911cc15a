// Reads the colonies that come with the playground from the tutorial and from `examples`. `build.js` bundles them.

/** @import { Colony } from "./page/protocol.js" */
import { readdirSync, readFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { unusedName } from "./page/colonies/validation.js";

/** The heading of the tutorial's step that opens on a first visit. */
const STARTER = "A trail home";

/**
 * The headings of the steps that released links and storage know by number. Each keeps its index here as its id,
 * wherever it now is in the tutorial. The id of any other step is made from its heading.
 */
const NUMBERED_STEPS = [
  "A first ant",
  "Fetching food",
  "Passing a test",
  "Memory",
  "A trail home",
  "Roles, and a trail to food",
  "Is it better?",
];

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
  const missing = NUMBERED_STEPS.find((name) => !steps.some(({ colony }) => colony.name === name));
  if (missing) throw new Error(`the tutorial has no step "${missing}", to which links may refer`);
  const opponents = Object.entries(OPPONENTS).map(([name, entryFile]) =>
    readOpponent(name, join(root, "examples", entryFile)),
  );
  return { steps, starter: stepId(STARTER), opponents };
}

/**
 * Returns a colony for each step of the tutorial, named after its section. A step is an `ant` block, or a `diff`
 * block that changes the previous step.
 * @param {string} markdown
 */
function tutorialSteps(markdown) {
  /** @type {typeof EXAMPLES.steps} */
  const steps = [];
  let name = "";
  let text = "";
  for (const [, heading, language, block] of markdown.matchAll(HEADING_OR_BLOCK)) {
    name = heading ?? name;
    if (!isStep(language)) continue;
    text = language === "ant" ? block : applyDiff(text, block);
    const takenNames = steps.map(({ colony }) => colony.name);
    const colony = { name: unusedName(name, takenNames), files: [{ name: "colony.ant", text }] };
    steps.push({ id: stepId(colony.name), colony });
  }
  return steps;
}

/** Returns whether the tutorial's code blocks in this language are steps. @param {string} language */
export const isStep = (language) => language === "ant" || language === "diff";

/** @param {string} name */
function stepId(name) {
  const index = NUMBERED_STEPS.indexOf(name);
  return index >= 0 ? String(index) : name.toLowerCase().replace(/\W+/g, "-");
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
