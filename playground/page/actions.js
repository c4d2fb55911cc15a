// The actions of the buttons and the menus.

/** @import { Session } from "./colonies/session.js" */
/** @import { ColonyStorage } from "./colonies/storage.js" */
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
 * @property {ColonyStorage} storedColonies
 * @property {ColonyStorage} storedWorlds
 * @property {<T>(job: (engine: Engine) => Promise<T>) => Promise<T>} inNewWorker Runs a job in a worker of its own.
 * @property {() => void} refreshLists Refills the lists of colonies, opponents and worlds.
 * @property {() => void} play Plays a match with the current colony and settings.
 */
import { groupFiles, readFiles } from "./colonies/file-import.js";
import { writeLink } from "./colonies/link.js";
import { MAX_FILES, validateFileName, validateName } from "./colonies/validation.js";
import { reportFailure, showDialog, showToast } from "./dialog.js";
import { baseName, chooseFiles, counted, download, messageOf } from "./dom.js";

const NEW_COLONY_TEXT = "loop {\n    move else { turn Left }\n}\n";

/**
 * Returns the click handler of each button, by the button's id.
 * @param {Context} context
 * @returns {Record<string, () => unknown>}
 */
export function buttonActions(context) {
  const { session, editor, settings, storedWorlds } = context;
  return {
    "new-colony": async () => {
      const name = await showDialog({
        title: "A new colony",
        value: "My colony",
        action: "Create",
        validate: validateName,
      });
      if (name) session.create({ name, files: [{ name: "colony.ant", text: NEW_COLONY_TEXT }] });
    },
    "copy-colony": () => session.create(session.colony),
    "rename-colony": async () => {
      const name = await showDialog({
        title: "Rename the colony",
        value: session.colony.name,
        action: "Rename",
        validate: validateName,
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
    "open-files": async () => openFiles(context, await chooseFiles()),
    "open-folder": async () => openFiles(context, await chooseFiles({ folder: true })),
    "open-opponent": async () => openFiles(context, await chooseFiles(), { asOpponent: true }),
    "open-world": async () => openFiles(context, await chooseFiles(), { asOpponent: true }),
    "new-file": async () => {
      const name = await askForFileName(session, "A new file");
      if (name) await reportFailure("The file cannot be added", addFiles(context, [{ name, text: "" }]));
    },
    "add-files": async () =>
      reportFailure("That cannot be added", readAndAddFiles(context, await chooseFiles())),
    "rename-file": async () => {
      const oldName = editor.currentFile;
      const name = await askForFileName(session, "Rename the file", oldName);
      if (!name) return;
      const files = session.colony.files.map((file) => (file.name === oldName ? { ...file, name } : file));
      session.edit({ files });
      editor.showFile(name);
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
    share: () => reportFailure("There is no link", share(context)),
    "download-brain": () =>
      reportFailure("There is no table to download", downloadTable(context, { labelled: true })),
    "download-table": () =>
      reportFailure("There is no table to download", downloadTable(context, { labelled: false })),
    "download-source": () => {
      const file = session.colony.files.find(({ name }) => name === editor.currentFile);
      if (file) download(baseName(file.name), file.text);
    },
  };
}

/**
 * Stores the colonies and worlds among the chosen files, and plays a match. The first world is selected. The first
 * colony opens in the editor, or becomes the opponent. Modules that come with no program join the current colony.
 * @param {Context} context
 * @param {File[]} chosen
 */
export function openFiles(context, chosen, { asOpponent = false } = {}) {
  const { session, settings, storedColonies, storedWorlds } = context;
  const job = context.inNewWorker(async (engine) => {
    const opened = await readFiles(engine, chosen);
    const folder = chosen[0].webkitRelativePath.split("/")[0];
    const { colonies, worlds, modules } = groupFiles(opened, folder);
    if (asOpponent && modules.length > 0)
      throw new Error(`${modules[0].name} only declares things. Choose the file that uses it too.`);

    const [colonyKey] = colonies.map((colony) => `own:${storedColonies.findOrAdd(colony).id}`);
    const [worldKey] = worlds.map((world) => `own:${storedWorlds.findOrAdd(world).id}`);
    context.refreshLists();
    if (worldKey) settings.setAndSave({ world: worldKey });
    if (colonyKey && asOpponent) settings.setAndSave({ opponent: colonyKey });
    if (colonies.length > 1) showToast(`These are ${colonies.length} colonies. All are in your list.`);
    if (modules.length > 0) await addFiles(context, modules);
    // Opening a colony plays a match too.
    if (colonyKey && !asOpponent) session.open(colonyKey);
    else context.play();
  });
  return reportFailure("That cannot be opened", job);
}

/** @param {Context} context @param {File[]} chosen */
async function readAndAddFiles(context, chosen) {
  const opened = await context.inNewWorker((engine) => readFiles(engine, chosen));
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

/** Shows a link to the current colony, and copies it to the clipboard if possible. @param {Context} context */
async function share({ session, settings }) {
  const fragment = await writeLink(session.colony, settings.shareableValues);
  const link = new URL(fragment, location.href).href;
  // A page without HTTPS has no clipboard, and a browser may refuse access to it.
  const isCopied = await navigator.clipboard?.writeText(link).then(
    () => true,
    () => false,
  );
  await showDialog({
    title: isCopied ? "The link is copied" : "Copy this link",
    text: "The colony is in the link itself, so whoever has the link can read it. Later edits are not in it.",
    value: link,
  });
}

/**
 * Downloads the current colony as a `.brain` file if `labelled` is true, and otherwise as a numbered table.
 * @param {Context} context
 * @param {{ labelled: boolean }} options
 */
async function downloadTable({ session: { colony }, inNewWorker }, { labelled }) {
  const { text, gotos } = await inNewWorker((engine) => engine.request("table", { colony, labelled }));
  const stem = fileStem(colony.name);
  // A numbered table also ends in `.ant`. The suffix keeps it from overwriting the colony's source.
  download(labelled ? `${stem}.brain` : `${stem}-table.ant`, text);
  if (gotos > 0)
    showToast(
      `The .brain needs a \`Goto\` in ${counted(gotos, "place")}. Each takes a round, so it plays a little differently.`,
    );
}

/** Turns a colony's name into a file name of letters, digits and hyphens. @param {string} name */
function fileStem(name) {
  const withoutExtension = name.replace(/\.(ant|brain)$/i, "");
  const hyphenated = withoutExtension.replace(/[^\p{L}\p{N}]+/gu, "-");
  return hyphenated.replace(/^-|-$/g, "") || "colony";
}
