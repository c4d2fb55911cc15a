// No file of the page or of what answers it imports, however indirectly, from itself.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";

/** @type {(folder: string, imports: (text: string, file: string) => string[]) => void} */
function assertNoCircle(folder, imports) {
  const root = join(import.meta.dirname, folder);
  const files = readdirSync(root, { recursive: true, encoding: "utf8" }).filter((file) =>
    /\.(js|ts|rs)$/.test(file),
  );
  const graph = new Map(
    files.map((file) => [
      file.replace(".d.ts", ".js"),
      imports(readFileSync(join(root, file), "utf8"), file),
    ]),
  );
  assert.ok([...graph.values()].flat().filter((file) => graph.has(file)).length > files.length);
  /** @param {string} file @param {string[]} path */
  function visit(file, path) {
    assert.ok(!path.includes(file), [...path, file].join(" > "));
    for (const next of graph.get(file) ?? []) visit(next, [...path, file]);
  }
  for (const file of graph.keys()) visit(file, []);
}

/** @type {(text: string, file: string) => string[]} */
const scriptImports = (text, file) =>
  [...text.matchAll(/from "(\.[^"]+)"/g)].map(([, path]) => join(dirname(file), path));

test("the page has no import circle, even among its types", () => assertNoCircle("../page", scriptImports));

test("the answers to it have no import circle", () =>
  assertNoCircle("../../../ant-view/src", (text) =>
    [...text.matchAll(/use crate::(\w+|\{[^}]*\})/g)]
      .flatMap(([, names]) => names.match(/\w+/g) ?? [])
      .map((name) => `${name}.rs`),
  ));

test("nor has the playground", () => assertNoCircle("../../../playground/page", scriptImports));
