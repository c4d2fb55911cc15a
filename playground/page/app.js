// Creates the parts of the playground and connects them to each other.

/** @import { Context } from "./actions.js" */
/** @import { WorkerCode } from "./engine.js" */
import { buttonActions, openFiles } from "./actions.js";
import { isLink, readLink } from "./colonies/link.js";
import { Session } from "./colonies/session.js";
import { ColonyStorage } from "./colonies/storage.js";
import { showError, showToast } from "./dialog.js";
import { element, fillSelect, find, setText, setUpPopovers } from "./dom.js";
import { Editor } from "./editor/editor.js";
import { Engine } from "./engine.js";
import { MatchPane } from "./match/pane.js";
import { SettingsForm } from "./match/settings.js";

/**
 * Starts the playground on the colony in the page's address, or else on the colony that was open last.
 * @param {WorkerCode} workerCode
 * @param {string} buildQuery The query string that identifies this build in the browser's cache.
 */
export async function start(workerCode, buildQuery) {
  const storedColonies = new ColonyStorage("colony");
  const storedWorlds = new ColonyStorage("world");
  const session = new Session(storedColonies, {
    onOpen() {
      editor.open(session.colony.files);
      play();
    },
    onEdit() {
      editor.update(session.colony.files);
      pane.markOutdated();
      showSaveStatus();
    },
    onListChange: refreshLists,
    notify: showToast,
  });
  const editor = new Editor(new Engine(workerCode), (files) => session.edit({ files }));
  const settings = new SettingsForm(session, storedWorlds, play);
  const pane = new MatchPane(workerCode, buildQuery, listenForKeysAndDrops);
  const isAllSaved = () => storedColonies.isAllSaved && storedWorlds.isAllSaved;
  /** @type {Context["inNewWorker"]} */
  const inNewWorker = (job) => {
    const engine = new Engine(workerCode);
    return job(engine).finally(() => engine.stop());
  };
  /** @type {Context} */
  const context = {
    session,
    editor,
    settings,
    storedColonies,
    storedWorlds,
    inNewWorker,
    refreshLists,
    play,
  };

  function play() {
    const setup = settings.matchSetup();
    if (setup) pane.play(setup, settings.values.colour === "red" ? 0 : 1);
  }

  function refreshLists() {
    const { own, linked, steps, builtin } = session.colonyOptions();
    const groups = [
      { label: "Your colonies", options: own },
      { label: "From a link", options: linked },
      { label: "The tutorial", options: steps },
      { label: "The opponents", options: builtin },
    ];
    fillSelect("colony", groups, session.key);
    settings.refreshLists();
    showSaveStatus();
  }

  function showSaveStatus() {
    const status = element("save-status");
    if (isAllSaved()) {
      setText(status, session.isOwn ? "Saved in this browser" : "An edit makes your own copy");
      status.className = "";
    } else {
      setText(status, "Not saved: this browser's storage is full or off");
      status.className = "error";
    }
  }

  function enableMenuItems() {
    const { files } = session.colony;
    const enabledById = {
      "delete-colony": session.isOwn,
      "delete-world": settings.values.world.startsWith("own:"),
      "delete-file": files.length > 1,
      "start-file": files[0].name !== editor.currentFile,
    };
    for (const [id, enabled] of Object.entries(enabledById)) find(id, HTMLButtonElement).disabled = !enabled;
  }

  /**
   * Handles shortcuts and dropped files in a document. Events do not leave a frame, so this is called for the
   * viewer's document as well as for the playground's.
   * @param {Document} page
   */
  function listenForKeysAndDrops(page) {
    page.addEventListener("keydown", (event) => {
      const isCommand = event.ctrlKey || event.metaKey;
      if (isCommand && (event.key === "Enter" || event.key === "s")) {
        play();
        event.preventDefault();
      } else if (event.shiftKey && event.altKey && event.code === "KeyF") {
        element("format").click();
        event.preventDefault();
      }
    });
    page.addEventListener("dragover", (event) => {
      // A browser allows a drop only where this event is cancelled.
      if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
    });
    page.addEventListener("drop", (event) => {
      if (!event.dataTransfer?.files.length) return;
      event.preventDefault();
      openFiles(context, [...event.dataTransfer.files]);
    });
  }

  /** Opens the colony in the page's address, or shows why it cannot. Returns whether the colony opened. */
  async function openLink() {
    try {
      const { colony, match } = await readLink(location.hash);
      settings.setFromLink(match);
      session.openLinked(colony);
      return true;
    } catch (error) {
      showError("This link cannot be opened", error);
      return false;
    }
  }

  for (const [id, action] of Object.entries(buttonActions(context))) element(id).onclick = action;
  for (const menu of document.querySelectorAll("menu"))
    menu.addEventListener("beforetoggle", enableMenuItems);
  setUpPopovers();
  listenForKeysAndDrops(document);
  const colonySelect = find("colony", HTMLSelectElement);
  colonySelect.onchange = () => session.open(colonySelect.value);
  storedWorlds.onChangeInOtherTab(refreshLists);
  onbeforeunload = (event) => {
    // Cancelling this event makes the browser ask before it closes the page.
    if (!isAllSaved()) event.preventDefault();
  };
  onhashchange = () => {
    if (isLink(location.hash)) openLink();
  };

  const isLinkOpen = isLink(location.hash) && (await openLink());
  if (!isLinkOpen) session.openMostRecent();
}
