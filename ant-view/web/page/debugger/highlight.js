// Highlights the syntax of one line of a source or a table.

/** @import { Language } from "../wire.js" */
import { make } from "../dom.js";

/** @param {string} list */
const anyOf = (list) => `\\b(?:${list.replaceAll(" ", "|")})\\b`;

/** The words of a test are also names, but a name is rarely followed by a block, a text or a number. */
const TEST_WORD = String.raw`${anyOf("test world red black seed run within")}(?=\s+["{\d])|\bexpect\b(?= )`;

const TOKEN_PATTERNS = {
  comment: String.raw`//.*|/\*.*?(?:\*/|$)|#(?!\[)[^#]*#?`,
  literal: String.raw`"[^"]*"|\b\d[\d_]*\b|${anyOf("true false")}`,
  action: anyOf(
    "sense flip move moven movif pickup pickupn pickupif drop turn mark unmark wait " +
      "Sense Flip Move PickUp Drop Turn Mark Unmark Goto",
  ),
  keyword: `${anyOf(
    "if ifn then else while do done repeat def fun let loop for in break continue return become match " +
      "enum struct type exactly assert param use not and or mod const as fn pub override",
  )}|${TEST_WORD}`,
  constant: String.raw`\b[A-Z]\w*`,
};
const TOKEN = new RegExp(
  Object.values(TOKEN_PATTERNS)
    .map((pattern) => `(${pattern})`)
    .join("|"),
  "g",
);

/** A line that is longer than this was probably generated, and is not highlighted. */
const MAX_LINE_LENGTH = 1000;

/** @param {string} text @param {Language} language @returns {(Node | string)[]} */
export function highlight(text, language) {
  if (text.length > MAX_LINE_LENGTH || language === "other") return [text];
  const comment = language === "table" ? text.indexOf(";") : -1;
  if (comment < 0) return tokens(text);
  return [...tokens(text.slice(0, comment)), make("span", { className: "comment" }, text.slice(comment))];
}

/** @param {string} text @returns {(Node | string)[]} */
function tokens(text) {
  const parts = [];
  let done = 0;
  for (const found of text.matchAll(TOKEN)) {
    const className = Object.keys(TOKEN_PATTERNS).find((_, index) => found[index + 1] !== undefined);
    parts.push(text.slice(done, found.index), make("span", { className }, found[0]));
    done = found.index + found[0].length;
  }
  return [...parts, text.slice(done)];
}
