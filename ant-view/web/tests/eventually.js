// Polls a value until it is as expected, and fails if that takes too long.

import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";

/** @type {(read: () => unknown, expected?: unknown) => Promise<void>} */
export async function eventually(read, expected = true) {
  for (const end = Date.now() + 20_000; Date.now() < end; await sleep(20)) {
    if (isDeepStrictEqual(await read(), expected)) return;
  }
  assert.deepEqual(await read(), expected);
}
