// Tells whether the open colony behaves like another colony or like a file, as `antsc equiv` does.

/** @import { Context } from "./actions.js" */
/** @import { Colony } from "./protocol.js" */
import { chooseFiles } from "./colonies/chosen-files.js";
import { groupFiles, readFiles } from "./colonies/file-import.js";
import { showDialog, showToast } from "./dialog.js";
import { fillSelect, make } from "./dom.js";

/** Compares the open colony with one that the user chooses from a list. @param {Context} context */
export async function compareWithColony(context) {
  const { session } = context;
  const select = make("select", { ariaLabel: "The other colony" });
  fillSelect(select, session.colonyGroups());
  [...select.options].find(({ value }) => value === session.key)?.remove();
  const title = `Does ${session.colony.name} behave like this colony?`;
  if ((await showDialog({ title, content: [select], action: "Compare" })) === null) return;
  const other = session.find(select.value);
  if (!other) throw new Error("Another tab has deleted that colony.");
  await compare(context, other);
}

/** Compares the open colony with files that the user chooses, without storing them. @param {Context} context */
export async function compareWithFile(context) {
  const chosen = await chooseFiles();
  const { opened, folder } = await context.inNewWorker((engine) => readFiles(engine, chosen));
  const { colonies } = groupFiles(opened, folder);
  if (colonies.length !== 1) throw new Error("Choose one table, or one program with the files that it uses.");
  await compare(context, colonies[0]);
}

/** @param {Context} context @param {Colony} other */
async function compare({ session: { colony }, inNewWorker }, other) {
  showToast("Comparing…");
  // The report tells the two apart by their names.
  const name = other.name === colony.name ? `the other ${other.name}` : other.name;
  const job = inNewWorker((engine) => engine.request("equiv", [colony, { ...other, name }]));
  const report = await job.finally(() => showToast(""));
  await showDialog({ title: "Do they behave alike?", content: [make("pre", { tabIndex: 0 }, report)] });
}
