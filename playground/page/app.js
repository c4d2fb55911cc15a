// Creates the parts of the playground and connects them to each other.

/** @import { Context } from "./actions.js" */
/** @import { WorkerCode } from "./engine.js" */
import { buttonActions, openFiles } from "./actions.js";
import { followAddress, writeAddress } from "./address.js";
import { droppedFiles } from "./colonies/chosen-files.js";
import { Session } from "./colonies/session.js";
import { showToast } from "./dialog.js";
import { element, fillSelect, find } from "./dom.js";
import { Editor } from "./editor/editor.js";
import { Engine } from "./engine.js";
import { setUpManual, showManual } from "./manual.js";
import { MatchPane } from "./match/pane.js";
import { SettingsForm } from "./match/settings.js";
import { setUpPopovers } from "./menus.js";
import { showSaveStatus } from "./save-status.js";

/**
 * Starts the playground on the colony in the page's address, or else on the colony that was open last.
 * @param {WorkerCode} workerCode
 * @param {string} buildQuery The query string that identifies this build in the browser's cache.
 */
export async function start(workerCode, buildQuery) {
  const session = new Session({
    onOpen() {
      editor.open(session.colony.files, session.isOwn ? session.key : null);
      settings.load();
      play();
    },
    onEdit() {
      editor.update(session.colony.files, session.key);
      checkResult();
      showSaveStatus(session);
    },
    onListChange: refreshLists,
    notify: showToast,
  });
  const editor = new Editor(new Engine(workerCode), (files) => session.edit({ files }));
  const settings = new SettingsForm(session, { onChange: checkResult, play });
  const pane = new MatchPane(workerCode, buildQuery, listenForKeysAndDrops);
  const colonySelect = find("colony", HTMLSelectElement);
  const ownColour = () => (settings.values.colour === "red" ? 0 : 1);
  /** @type {Context["inNewWorker"]} */
  const inNewWorker = (job) => {
    const engine = new Engine(workerCode);
    return job(engine).finally(() => engine.stop());
  };
  /** @type {Context} */
  const context = { session, editor, settings, inNewWorker, refreshLists, play };

  function play() {
    const setup = settings.matchSetup();
    if (setup) pane.play(setup, ownColour());
    else pane.refuse(settings.revealProblem());
  }

  /** Marks the result as out of date if the colonies or the settings have changed since it was played. */
  function checkResult() {
    pane.compareWith(settings.matchSetup(), ownColour());
  }

  function refreshLists() {
    fillSelect(colonySelect, session.colonyGroups());
    colonySelect.value = session.key;
    settings.refreshLists();
    checkResult();
    showSaveStatus(session);
    writeAddress(session);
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
   * documents of the viewer and the manual as well as for the playground's.
   * @param {Document} page
   */
  function listenForKeysAndDrops(page) {
    page.addEventListener("keydown", (event) => {
      const isCommand = event.ctrlKey || event.metaKey;
      if (isCommand && (event.key === "Enter" || event.key === "s")) {
        showManual(false);
        play();
        event.preventDefault();
      } else if (event.key === "F1") {
        element("show-manual").click();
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
      openFiles(context, droppedFiles(event.dataTransfer));
    });
  }

  for (const [id, action] of Object.entries(buttonActions(context))) element(id).onclick = action;
  for (const menu of document.querySelectorAll("menu"))
    menu.addEventListener("beforetoggle", enableMenuItems);
  setUpPopovers();
  setUpManual(buildQuery, listenForKeysAndDrops, (key) => session.open(key));
  listenForKeysAndDrops(document);
  colonySelect.onchange = () => session.open(colonySelect.value);
  onbeforeunload = (event) => {
    // Cancelling this event makes the browser ask before it closes the page.
    if (!session.isAllSaved) event.preventDefault();
  };
  // This event also follows a link that is pasted into the address bar.
  onpopstate = () => followAddress(session);
  await followAddress(session);
}
