// What the buttons and menus do.

/** @import { Editor } from "./editor/editor.js" */
/** @import { Engine } from "./engine.js" */
/** @import { Settings } from "./match/settings.js" */
/** @import { File as Source } from "./protocol.js" */
/** @import { Desk } from "./work/desk.js" */
/** @import { Shelf } from "./work/shelf.js" */
/**
 * @typedef {object} Bench
 * @property {Desk} desk
 * @property {Editor} editor
 * @property {Settings} settings
 * @property {Shelf} colonies
 * @property {Shelf} worlds
 * @property {<T>(job: (engine: Engine) => Promise<T>) => Promise<T>} inWorker Gives a job a worker of its own.
 * @property {() => void} listed
 * @property {() => void} play
 */
import { ask, toast } from "./dialog.js";
import { baseName, chooseFiles, counted, download, messageOf } from "./dom.js";
import { MAX_FILES, objectionToFile, objectionToName } from "./work/colony.js";
import { writeLink } from "./work/link.js";
import { readFiles, sortOut } from "./work/opening.js";

const BLANK = "loop {\n    move else { turn Left }\n}\n";

/** Shows why a job failed. @type {(title: string, job: Promise<unknown>) => Promise<unknown>} */
export const orTell = (title, job) => job.catch((error) => ask({ title, text: messageOf(error) }));

/** By the id of the button. @type {(bench: Bench) => Record<string, () => unknown>} */
export function actions(bench) {
  const { desk, editor, settings, worlds } = bench;
  return {
    "new-colony": async () => {
      const name = await ask({
        title: "A new colony",
        value: "My colony",
        action: "Create",
        objection: objectionToName,
      });
      if (name) desk.create({ name, files: [{ name: "colony.ant", text: BLANK }] });
    },
    "copy-colony": () => desk.create(desk.colony),
    "rename-colony": async () => {
      const name = await ask({
        title: "Rename the colony",
        value: desk.colony.name,
        action: "Rename",
        objection: objectionToName,
      });
      if (name) desk.edit({ name });
    },
    "delete-colony": async () => {
      if (await confirmDeleting(desk.colony.name)) desk.remove();
    },
    "delete-world": async () => {
      const world = worlds.get(settings.values.world.replace("own:", ""));
      if (!world || !(await confirmDeleting(world.name))) return;
      worlds.remove(world.id);
      bench.listed();
    },
    "open-files": async () => open(bench, await chooseFiles()),
    "open-folder": async () => open(bench, await chooseFiles(true)),
    "open-opponent": async () => open(bench, await chooseFiles(), true),
    "open-world": async () => open(bench, await chooseFiles(), true),
    "new-file": async () => {
      const name = await askFileName(desk, "A new file", "steps.ant", "");
      if (name) await orTell("The file cannot be added", addFiles(bench, [{ name, text: "" }]));
    },
    "add-files": async () => {
      const chosen = await chooseFiles();
      const opened = bench.inWorker((engine) => readFiles(engine, chosen));
      await orTell(
        "That cannot be added",
        opened.then((all) =>
          addFiles(
            bench,
            all.map(({ file }) => file),
          ),
        ),
      );
    },
    "rename-file": async () => {
      const old = editor.file;
      const name = await askFileName(desk, "Rename the file", old, old);
      if (!name) return;
      desk.edit({ files: desk.colony.files.map((file) => (file.name === old ? { ...file, name } : file)) });
      editor.show(name);
    },
    "start-file": () => {
      const isShown = (/** @type {Source} */ { name }) => Number(name === editor.file);
      desk.edit({ files: desk.colony.files.toSorted((a, b) => isShown(b) - isShown(a)) });
    },
    "delete-file": async () => {
      const gone = editor.file;
      if (!(await confirmDeleting(gone))) return;
      const files = desk.colony.files.filter(({ name }) => name !== gone);
      if (files.length > 0) desk.edit({ files });
    },
    format: () => editor.format().catch((error) => toast(messageOf(error))),
    share: () => orTell("There is no link", share(bench)),
    "download-brain": () => orTell("There is no table to download", downloadTable(bench, true)),
    "download-table": () => orTell("There is no table to download", downloadTable(bench, false)),
    "download-source": () =>
      desk.colony.files.forEach(({ name, text }) => name === editor.file && download(baseName(name), text)),
  };
}

/** Worlds are chosen, and colonies kept: the first to edit, or else to play against. @type {(bench: Bench, chosen: File[], asOpponent?: boolean) => Promise<unknown>} */
export function open(bench, chosen, asOpponent = false) {
  const { desk, settings } = bench;
  const job = bench.inWorker(async (engine) => {
    const { colonies, worlds, loose } = sortOut(
      await readFiles(engine, chosen),
      chosen[0].webkitRelativePath.split("/")[0],
    );
    if (asOpponent && loose.length > 0)
      throw new Error(`${loose[0].name} only declares things. Choose the file that uses it too.`);
    const [colony] = colonies.map((colony) => `own:${bench.colonies.addOnce(colony).id}`);
    const [world] = worlds.map((world) => `own:${bench.worlds.addOnce(world).id}`);
    bench.listed();
    if (world) settings.choose({ world });
    if (colony && asOpponent) settings.choose({ opponent: colony });
    if (colonies.length > 1) toast(`These are ${colonies.length} colonies. All are in your list.`);
    if (loose.length > 0) await addFiles(bench, loose);
    if (colony && !asOpponent) desk.open(colony);
    else bench.play();
  });
  return orTell("That cannot be opened", job);
}

/** @type {(bench: Bench, added: Source[]) => Promise<void>} */
async function addFiles({ desk, editor }, added) {
  const byName = () => new Map(desk.colony.files.map((file) => [file.name, file]));
  const clashes = added.map(({ name }) => name).filter((name) => byName().has(name));
  const question = {
    title: `Replace ${counted(clashes.length, "file")} of this colony?`,
    text: clashes.join("\n"),
    action: "Replace",
  };
  if (clashes.length > 0 && (await ask(question)) === null) return;
  const files = byName();
  for (const file of added) files.set(file.name, file);
  if (files.size > MAX_FILES) throw new Error(`A colony has at most ${MAX_FILES} files.`);
  desk.edit({ files: [...files.values()] });
  editor.show(added[0].name);
  editor.focus();
}

/** @type {(desk: Desk, title: string, value: string, own: string) => Promise<string | null>} */
function askFileName(desk, title, value, own) {
  const taken = desk.colony.files.map(({ name }) => name).filter((name) => name !== own);
  const text = 'Another file brings it in by its name, as in `use "steps.ant";`';
  return ask({ title, text, value, action: "OK", objection: (name) => objectionToFile(name, taken) });
}

/** @param {string} name */
const confirmDeleting = async (name) =>
  (await ask({ title: `Delete ${name}?`, text: "This cannot be undone.", action: "Delete" })) !== null;

/** @param {Bench} bench */
async function share({ desk, settings }) {
  const value = new URL(await writeLink(desk.colony, settings.shareable), location.href).href;
  // A host without HTTPS has no clipboard, and a browser may refuse it.
  const isCopied = await navigator.clipboard?.writeText(value).then(
    () => true,
    () => false,
  );
  const text =
    "The colony is in the link itself, so whoever has the link can read it. Later edits are not in it.";
  await ask({ title: isCopied ? "The link is copied" : "Copy this link", text, value });
}

/** @param {Bench} bench @param {boolean} labelled */
async function downloadTable({ desk: { colony }, inWorker }, labelled) {
  const { text, gotos } = await inWorker((engine) => engine.ask("table", { colony, labelled }));
  const stem =
    colony.name
      .replace(/\.(ant|brain)$/i, "")
      .replace(/[^\p{L}\p{N}]+/gu, "-")
      .replace(/^-|-$/g, "") || "colony";
  // A numbered table is named `.ant` too, and must not take the place of its source.
  download(labelled ? `${stem}.brain` : `${stem}-table.ant`, text);
  if (gotos > 0)
    toast(
      `The .brain needs a \`Goto\` in ${counted(gotos, "place")}. Each takes a round, so it plays a little differently.`,
    );
}
