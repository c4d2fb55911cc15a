// The actions of the buttons and the menus.

/** @import { ChosenFile } from "./colonies/chosen-files.js" */
/** @import { Session } from "./colonies/session.js" */
/** @import { Editor } from "./editor/editor.js" */
/** @import { Engine } from "./engine.js" */
/** @import { SettingsForm } from "./match/settings.js" */
/** @import { TextFile } from "./protocol.js" */
/**
 * The parts of the playground that the actions work on.
 * @typedef {object} Context
 * @property {Session} session
 * @property {Editor} editor
 * @property {SettingsForm} settings
 * @property {<T>(job: (engine: Engine) => Promise<T>) => Promise<T>} inNewWorker Runs a job in a worker of its own.
 * @property {() => void} refreshLists Refills the lists of colonies, opponents and worlds.
 * @property {() => void} play Plays a match with the current colony and settings.
 */
import { chooseFiles } from "./colonies/chosen-files.js";
import { groupFiles, readFiles } from "./colonies/file-import.js";
import { MAX_FILES, unusedName, validateColonyName, validateFileName } from "./colonies/validation.js";
import { reportFailure, showDialog, showToast } from "./dialog.js";
import { counted, element, messageOf } from "./dom.js";
import { downloadSource, downloadTable, downloadZip } from "./downloads.js";
import { compareWithColony, compareWithFile } from "./equiv.js";
import { share } from "./share.js";
import { runTests } from "./testing.js";

/** The loop has a `flip`, so that its `.brain` needs no `Goto`. */
const NEW_COLONY_TEXT = "loop {\n    if flip 8 { turn Right }\n    move else { turn Left }\n}\n";

/**
 * Returns the click handler of each button, by the button's id.
 * @param {Context} context
 * @returns {Record<string, () => unknown>}
 */
export function buttonActions(context) {
  const { session, editor, settings } = context;
  const { storedWorlds } = session;
  return {
    "new-colony": async () => {
      const takenNames = session.options().own.map(([, name]) => name);
      const name = await showDialog({
        title: "A new colony",
        value: unusedName("My colony", takenNames),
        action: "Create",
        validate: (name) => validateColonyName(name, takenNames),
      });
      if (name) session.create({ name, files: [{ name: "colony.ant", text: NEW_COLONY_TEXT }] });
    },
    "copy-colony": () => session.copy(),
    "rename-colony": async () => {
      const takenNames = session.options().own.flatMap(([key, name]) => (key === session.key ? [] : name));
      const name = await showDialog({
        title: "Rename the colony",
        value: session.colony.name,
        action: "Rename",
        validate: (name) => validateColonyName(name, takenNames),
      });
      if (name) session.edit({ name });
    },
    "delete-colony": async () => {
      if (await confirmDeletion(session.colony.name)) session.deleteColony();
    },
    "delete-world": async () => {
      const world = storedWorlds.get(settings.values.world.replace("own:", ""));
      if (!world || !(await confirmDeletion(world.name))) return;
      storedWorlds.remove(world.id);
      context.refreshLists();
    },
    "open-files": () => openFiles(context, chooseFiles()),
    "open-folder": () => openFiles(context, chooseFiles({ folder: true })),
    "open-opponent": () => openFiles(context, chooseFiles(), { asOpponent: true }),
    "open-world": () => openFiles(context, chooseFiles(), { asOpponent: true }),
    "new-file": async () => {
      const name = await askForFileName(session, "A new file");
      if (name) await reportFailure("The file cannot be added", addFiles(context, [{ name, text: "" }]));
    },
    "add-files": () => reportFailure("That cannot be added", chooseAndAddFiles(context)),
    "rename-file": async () => {
      const name = await askForFileName(session, "Rename the file", editor.currentFile);
      if (name) editor.renameFile(name);
    },
    "start-file": () => {
      // A colony starts in its first file, so the current file moves to the front.
      const current = session.colony.files.filter(({ name }) => name === editor.currentFile);
      const others = session.colony.files.filter(({ name }) => name !== editor.currentFile);
      session.edit({ files: [...current, ...others] });
    },
    "delete-file": async () => {
      const deletedName = editor.currentFile;
      if (!(await confirmDeletion(deletedName))) return;
      const files = session.colony.files.filter(({ name }) => name !== deletedName);
      if (files.length > 0) session.edit({ files });
    },
    format: () => editor.format().catch((error) => showToast(messageOf(error))),
    "run-tests": () => reportFailure("The tests were not run", runTests(context)),
    "compare-colony": () => reportFailure("They were not compared", compareWithColony(context)),
    "compare-file": () => reportFailure("They were not compared", compareWithFile(context)),
    share: () => reportFailure("There is no link", share(session, settings)),
    "download-brain": () =>
      reportFailure("There is no table to download", downloadTable(context, { labelled: true })),
    "download-table": () =>
      reportFailure("There is no table to download", downloadTable(context, { labelled: false })),
    "download-source": () => downloadSource(context),
    "download-zip": () => reportFailure("There is no zip to download", downloadZip(context)),
    "not-downloaded": () => element("download-zip").click(),
    "restore-colony": () => session.edit({}),
  };
}

/**
 * Stores the colonies and worlds among the chosen files, and plays a match. The first world is selected. The first
 * colony opens in the editor, or becomes the opponent. Modules that come with no program join the current colony.
 * @param {Context} context
 * @param {Promise<ChosenFile[]>} chosen
 */
export function openFiles(context, chosen, { asOpponent = false } = {}) {
  const { session, settings } = context;
  const job = context.inNewWorker(async (engine) => {
    const { opened, folder } = await readFiles(engine, await chosen);
    const { colonies, worlds, modules } = groupFiles(opened, folder);
    if (asOpponent && modules.length > 0)
      throw new Error(`${modules[0].name} only declares things. Choose the file that uses it too.`);

    const storedColonies = colonies.map((colony) => session.storedColonies.findOrAdd(colony));
    // The user has these files outside the browser already.
    for (const colony of storedColonies) session.storedColonies.markDownloaded(colony);
    const [colonyKey] = storedColonies.map(({ id }) => `own:${id}`);
    const [worldKey] = worlds.map((world) => `own:${session.storedWorlds.findOrAdd(world).id}`);
    context.refreshLists();
    if (colonies.length > 1) showToast(`These are ${colonies.length} colonies. All are in your list.`);
    if (modules.length > 0) await addFiles(context, modules);
    // The colony opens before the world is chosen, because it may have other settings than the previous colony.
    if (colonyKey && asOpponent) settings.choose("opponent", colonyKey);
    else if (colonyKey) session.open(colonyKey);
    if (worldKey) settings.choose("world", worldKey);
    context.play();
  });
  return reportFailure("That cannot be opened", job);
}

/** @param {Context} context */
async function chooseAndAddFiles(context) {
  const chosen = await chooseFiles();
  const { opened } = await context.inNewWorker((engine) => readFiles(engine, chosen));
  const files = opened.map(({ file }) => file);
  await addFiles(context, files);
}

/**
 * Adds files to the current colony, and asks before it replaces any.
 * @param {Context} context
 * @param {TextFile[]} added
 */
async function addFiles({ session, editor }, added) {
  const existingNames = session.colony.files.map(({ name }) => name);
  const replacedNames = added.map(({ name }) => name).filter((name) => existingNames.includes(name));
  if (replacedNames.length > 0) {
    const answer = await showDialog({
      title: `Replace ${counted(replacedNames.length, "file")} of this colony?`,
      text: replacedNames.join("\n"),
      action: "Replace",
    });
    if (answer === null) return;
  }
  // The colony's files are read again, because another tab may have changed them while the dialog was open.
  const filesByName = new Map([...session.colony.files, ...added].map((file) => [file.name, file]));
  if (filesByName.size > MAX_FILES) throw new Error(`A colony has at most ${MAX_FILES} files.`);
  session.edit({ files: [...filesByName.values()] });
  editor.showFile(added[0].name);
  editor.focus();
}

/**
 * Asks for a name that no other file of the colony has. Returns null if the user cancels.
 * @param {Session} session
 * @param {string} title
 * @param {string} [oldName] The name of the file that is being renamed, which it may keep.
 */
function askForFileName(session, title, oldName) {
  const takenNames = session.colony.files.map(({ name }) => name).filter((name) => name !== oldName);
  return showDialog({
    title,
    text: 'Another file brings it in by its name, as in `use "steps.ant";`',
    value: oldName ?? "steps.ant",
    action: "OK",
    validate: (name) => validateFileName(name, takenNames),
  });
}

/** @param {string} name */
async function confirmDeletion(name) {
  const answer = await showDialog({
    title: `Delete ${name}?`,
    text: "This cannot be undone.",
    action: "Delete",
  });
  return answer !== null;
}
