// Joins the parts of the playground.

/** @import { Bench } from "./actions.js" */
/** @import { Parts } from "./engine.js" */
import { actions, open, orTell } from "./actions.js";
import { toast } from "./dialog.js";
import { element, fillSelect, find, placeMenus, setText } from "./dom.js";
import { Editor } from "./editor/editor.js";
import { Engine } from "./engine.js";
import { MatchPane } from "./match/pane.js";
import { Settings } from "./match/settings.js";
import { Desk } from "./work/desk.js";
import { isLink, readLink } from "./work/link.js";
import { Shelf } from "./work/shelf.js";

/** @param {Parts} parts @param {string} stamp */
export async function start(parts, stamp) {
  const [colonies, worlds] = [new Shelf("colony"), new Shelf("world")];
  const desk = new Desk(colonies, {
    opened() {
      editor.open(desk.colony.files);
      play();
    },
    changed() {
      editor.update(desk.colony.files);
      pane.outdate();
      showKeeping();
    },
    listed,
    tell: toast,
  });
  const editor = new Editor(new Engine(parts), (files) => desk.edit({ files }));
  const settings = new Settings(desk, worlds, play);
  const pane = new MatchPane(parts, stamp, listen);
  const isAllStored = () => colonies.isAllStored && worlds.isAllStored;
  /** @type {Bench["inWorker"]} */
  const inWorker = (job) => {
    const engine = new Engine(parts);
    return job(engine).finally(() => engine.stop());
  };
  const bench = { desk, editor, settings, colonies, worlds, inWorker, listed, play };

  function play() {
    const fixture = settings.fixture();
    if (fixture) pane.play(fixture, settings.values.colour === "red" ? 0 : 1);
  }

  function listed() {
    const { own, linked, steps, builtin } = desk.choices();
    fillSelect(
      "colony",
      [
        ["Your colonies", own],
        ["From a link", linked],
        ["The tutorial", steps],
        ["The opponents", builtin],
      ],
      desk.key,
    );
    settings.list();
    showKeeping();
  }

  function showKeeping() {
    const kept = desk.isOwn ? "Saved in this browser" : "An edit makes your own copy";
    setText(element("keeping"), isAllStored() ? kept : "Not saved: this browser's storage is full or off");
    element("keeping").className = isAllStored() ? "" : "error";
  }

  function enableMenus() {
    const { files } = desk.colony;
    const applies = {
      "delete-colony": desk.isOwn,
      "delete-world": settings.values.world.startsWith("own:"),
      "delete-file": files.length > 1,
      "start-file": files[0].name !== editor.file,
    };
    for (const [id, enabled] of Object.entries(applies)) find(id, HTMLButtonElement).disabled = !enabled;
  }

  /** The keys and the dropped files, here and over the viewer. @param {Document} page */
  function listen(page) {
    page.addEventListener("keydown", (event) => {
      const isCommand = event.ctrlKey || event.metaKey;
      if (isCommand && (event.key === "Enter" || event.key === "s")) play();
      else if (event.shiftKey && event.altKey && event.code === "KeyF") element("format").click();
      else return;
      event.preventDefault();
    });
    page.addEventListener(
      "dragover",
      (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault(),
    );
    page.addEventListener("drop", (event) => {
      if (!event.dataTransfer?.files.length) return;
      event.preventDefault();
      open(bench, [...event.dataTransfer.files]);
    });
  }

  async function openLink() {
    const { colony, match } = await readLink(location.hash);
    settings.borrow(match);
    desk.openLinked(colony);
  }

  for (const [id, action] of Object.entries(actions(bench))) element(id).onclick = action;
  for (const menu of document.querySelectorAll("menu")) menu.addEventListener("beforetoggle", enableMenus);
  placeMenus();
  listen(document);
  const choice = find("colony", HTMLSelectElement);
  choice.onchange = () => desk.open(choice.value);
  worlds.watch(listed);
  onbeforeunload = (event) => void (isAllStored() || event.preventDefault());
  onhashchange = () => isLink(location.hash) && orTell("This link cannot be opened", openLink());

  if (!isLink(location.hash)) return desk.resume();
  const opening = openLink();
  orTell("This link cannot be opened", opening);
  await opening.catch(() => desk.resume());
}
