// Builds the playground's manual from the pages in `docs`, as static HTML. `build.js` adds it to the site.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Marked } from "marked";
import { gfmHeadingId } from "marked-gfm-heading-id";
import { isStep } from "./examples.js";

const POLICY = "default-src 'none'; style-src 'self'; base-uri 'none'; form-action 'none'";

/** The pages in order, each with its name in the site, its title, and the page of `docs` that it stands for. */
const PAGES = [
  { name: "rules.html", title: "Rules", source: "game.md" },
  { name: "tutorial.html", title: "Tutorial", source: "tutorial.md" },
  { name: "language.html", title: "Language", source: "language.md" },
  { name: "library.html", title: "Library", source: "library.md" },
  { name: "testing.html", title: "Testing", source: "testing.md" },
  { name: "playground.html", title: "This site", source: "playground.md" },
  { name: "keys.html", title: "Keys", source: "" },
];

const TUTORIAL_NOTE = `> In the playground, "Play match" takes the place of \`antsc run\` and \`antsc view\`. The other
> commands need \`antsc\`, the command-line program.\n\n`;

/**
 * Returns the HTML of each page, by its name in the site.
 * @param {string} root The repository's folder.
 * @param {typeof EXAMPLES.steps} steps
 * @param {string} buildHash
 */
export function manualPages(root, steps, buildHash) {
  /** @param {string} name */
  const read = (name) => readFileSync(join(root, "docs", name), "utf8").replaceAll("\r\n", "\n");
  /** The pages that differ from their sources. @type {Record<string, string>} */
  const adapted = {
    "tutorial.html": read("tutorial.md").replace(/^# .*\n\n/, (heading) => heading + TUTORIAL_NOTE),
    "playground.html": section(read("playground.md"), "Using it"),
    "keys.html": [
      "# Keys",
      "## The editor",
      keyTable(read("playground.md")),
      "## The match and the debugger",
      keyTable(read("debugging.md")),
    ].join("\n\n"),
  };
  const pages = PAGES.map(({ name, title, source }) => {
    const body = toHtml(adapted[name] ?? read(source), source === "tutorial.md" ? steps : [], buildHash);
    return [name, wholePage(title, body, buildHash)];
  });
  return Object.fromEntries(pages);
}

/** Returns a second-level section with its subsections. @param {string} markdown @param {string} heading */
function section(markdown, heading) {
  const found = markdown.split(/^(?=## )/m).find((text) => text.startsWith(`## ${heading}\n`));
  if (!found) throw new Error(`the manual has no section "${heading}"`);
  return found;
}

/** Returns the table whose first column is "Keys". @param {string} markdown */
function keyTable(markdown) {
  const tokens = new Marked().lexer(markdown);
  const table = tokens.find((token) => token.type === "table" && token.header[0].text === "Keys");
  if (!table) throw new Error("the manual has no table of keys");
  return table.raw;
}

/**
 * Renders a page. A link to a page that the site does not have becomes plain text.
 * @param {string} markdown
 * @param {typeof EXAMPLES.steps} steps The steps in this page. Each gets a button that opens it.
 * @param {string} buildHash
 */
function toHtml(markdown, steps, buildHash) {
  const stepIds = steps.map(({ id }) => id);
  const marked = new Marked(gfmHeadingId());
  const plain = new marked.Renderer();
  marked.use({
    renderer: {
      code(token) {
        const id = isStep(token.lang ?? "") && stepIds.shift();
        return plain.code(token) + (id ? `<button value="step:${id}">Open in the editor</button>\n` : "");
      },
      link({ href, tokens }) {
        const text = this.parser.parseInline(tokens);
        const [source, anchor = ""] = href.split("#");
        if (source === "") return `<a href="#${anchor}">${text}</a>`;
        const page = PAGES.find((page) => page.source === source);
        return page ? `<a href="${page.name}?${buildHash}#${anchor}">${text}</a>` : text;
      },
      image: () => "",
    },
  });
  return marked.parse(markdown, { async: false });
}

/** @param {string} title @param {string} body @param {string} buildHash */
function wholePage(title, body, buildHash) {
  const links = PAGES.map(
    (page) => `<a href="${page.name}?${buildHash}" aria-current="${page.title === title}">${page.title}</a>`,
  );
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8" />
<meta http-equiv="Content-Security-Policy" content="${POLICY}" />
<title>${title}</title>
<link rel="stylesheet" href="manual.css?${buildHash}" />
<nav aria-label="The manual's pages">${links.join(" ")}</nav>
<main>${body}</main>
</html>
`;
}
