// Tests of how opened files are grouped into colonies. They need no browser.

/** @import { OpenedFile } from "../page/protocol.js" */
import assert from "node:assert/strict";
import { test } from "node:test";
import { groupFiles } from "../page/colonies/file-import.js";

/** @type {(name: string, kind: "program" | "module", ...uses: string[]) => OpenedFile} */
const opened = (name, kind, ...uses) => ({ file: { name, text: "" }, kind, uses });
/** @param {OpenedFile[]} files */
const colonyFiles = (...files) =>
  groupFiles(files, "").colonies.map((colony) => colony.files.map(({ name }) => name));

test("a program in a cycle of uses opens as a colony, and not as a module", () => {
  assert.deepEqual(colonyFiles(opened("a.ant", "program", "a.ant")), [["a.ant"]]);
  assert.deepEqual(colonyFiles(opened("lib.ant", "module", "a.ant"), opened("a.ant", "program", "lib.ant")), [
    ["a.ant", "lib.ant"],
  ]);
  assert.deepEqual(
    colonyFiles(opened("a.ant", "program", "main.ant"), opened("main.ant", "program", "a.ant")),
    [["main.ant", "a.ant"]],
  );
});

test("a file of tests joins the program that it uses", () => {
  const files = [
    opened("a.ant", "program"),
    opened("b.ant", "program"),
    opened("tests.ant", "module", "b.ant"),
  ];
  assert.deepEqual(colonyFiles(...files), [["a.ant"], ["b.ant", "tests.ant"]]);
});
