// Runs the open colony's `test` blocks in a worker of their own, and hands the results to the editor.

/** @import { Context } from "./actions.js" */
import { showToast } from "./dialog.js";
import { element } from "./dom.js";

/** @param {Context} context */
export async function runTests({ session: { colony }, editor, inNewWorker }) {
  const button = element("run-tests");
  if (button.ariaBusy === "true") return;
  button.ariaBusy = "true";
  try {
    const results = await inNewWorker((engine) => engine.request("test", colony));
    if (results.passed + results.failures.length > 0) editor.showTestResults(colony.files, results);
    else showToast("This colony has no `test` block. The manual's page “Testing” shows how to write one.");
  } finally {
    button.ariaBusy = "false";
  }
}
