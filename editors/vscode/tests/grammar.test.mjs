// Tests the grammars in the engine that VS Code uses. A test of ant-ide compares their keywords with the lexer's.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import oniguruma from "vscode-oniguruma";
import textmate from "vscode-textmate";

const read = (path) => readFileSync(new URL(`../${path}`, import.meta.url));
const { grammars } = JSON.parse(read("package.json")).contributes;
const RUST = {
  scopeName: "source.rust",
  patterns: [
    { name: "comment.rust", match: "//.*" },
    { name: "string.rust", begin: '"', end: '"' },
  ],
};

const wasm = readFileSync(new URL(import.meta.resolve("vscode-oniguruma/release/onig.wasm")));
const registry = new textmate.Registry({
  onigLib: oniguruma.loadWASM(wasm).then(() => oniguruma),
  loadGrammar: async (scope) =>
    scope === RUST.scopeName ? RUST : JSON.parse(read(grammars.find((one) => one.scopeName === scope).path)),
  getInjections: (scope) =>
    grammars.filter((one) => one.injectTo?.includes(scope)).map((one) => one.scopeName),
});

/** Returns the tokens of a text that have a scope which starts with `kind`. */
async function pieces(language, kind, text) {
  const grammar = await registry.loadGrammar(`source.${language}`);
  let state = textmate.INITIAL;
  return text.split("\n").flatMap((line) => {
    const { tokens, ruleStack } = grammar.tokenizeLine(line, state);
    state = ruleStack;
    const wanted = tokens.filter(({ scopes }) => scopes.some((scope) => scope.startsWith(kind)));
    return wanted.map(({ startIndex, endIndex }) => line.slice(startIndex, endIndex));
  });
}

test("keywords are whole words, outside comments and quotes", async () => {
  const text = `use "if.ant" as x; loop { turned(); éif; /* /* */ if */ # if # # "a # if" # drop } // if`;
  assert.deepEqual(await pieces("antlang", "keyword", text), ["use", "as", "loop", "drop"]);
});

test("a kept comment in quotes may take several lines", async () => {
  assert.deepEqual(await pieces("antlang", "keyword", '# "a # b\nif" # drop'), ["drop"]);
});

test("const and as are names where they declare nothing", async () => {
  const text = "const A = 1; let const = 2; fun as(n) { mark as(const) }";
  assert.deepEqual(await pieces("antlang", "storage", text), ["const", "let", "fun"]);
  assert.deepEqual(await pieces("antlang", "keyword.other", text), ["mark"]);
});

test("a modifier is a name unless a declaration follows", async () => {
  const text = "pub const A = 1; let pub = 2; mark pub; override fun nav::go(override) { }";
  assert.deepEqual(await pieces("antlang", "storage.modifier", text), ["pub", "override"]);
  assert.deepEqual(await pieces("antlang", "entity.name.function", text), ["go"]);
});

test("the words of tests are keywords only where they cannot be names, and a drawing may take lines", async () => {
  const text = `test "t" { world "\n # r0 #\n . . ."; red { drop } black program; run 1; expect f() within 2 }
    let run = seed + 1; if red { test(world) }`;
  const words = ["world", "red", "black", "program", "run", "expect", "within"];
  assert.deepEqual(await pieces("antlang", "keyword.other.test", text), words);
  assert.deepEqual(await pieces("antlang", "storage", text), ["test", "let"]);
  assert.deepEqual(await pieces("antlang", "comment", text), []);
});

test("in Rust, only the insides of the macros are colonies", async () => {
  const text = `turn(); // ant! { turn }
    let a = ("ant! { turn }", giant! { turn }, ant! { #![params(n = 1)] loop { drop; go( } mark 1 }, turn);
    ant_lang::ant!(if (flip 2) { wait }); turn;
    ant_module! { /// turn
      pub(crate) turn { fun f() { move } } } turn
    ant_program! { pub turn { unmark 1 } } turn`;
  const found = await pieces("rust", "keyword.other.instruction", text);
  assert.deepEqual(found, ["drop", "mark", "flip", "wait", "move", "unmark"]);
});
