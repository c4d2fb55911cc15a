// Tests of the manual's pages as they are built. They need no browser.

import assert from "node:assert/strict";
import { test } from "node:test";
import { ROOT } from "../driver.js";
import { readExamples } from "../examples.js";
import { manualPages } from "../manual.js";

test("every link of the manual leads to one of its pages and headings", () => {
  const pages = manualPages(ROOT, readExamples(ROOT).steps, "hash");
  const links = Object.entries(pages).flatMap(([name, html]) =>
    [...html.matchAll(/<a href="(.*?)"/g)].map(([, href]) => new URL(href, `file:///${name}`)),
  );
  assert.ok(links.some(({ hash }) => hash));
  const broken = links.filter(({ pathname, hash }) => {
    const target = pages[pathname.slice(1)];
    return !target || (hash && !target.includes(`id="${hash.slice(1)}"`));
  });
  assert.deepEqual(broken.map(String), []);
});
