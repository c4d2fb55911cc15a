// Says in the status bar whether the open colony is stored, and whether the user has a copy outside the browser.

/** @import { Session } from "./colonies/session.js" */
import { element, setText } from "./dom.js";

/** @param {Session} session */
export function showSaveStatus(session) {
  const { isAllSaved, isDeleted, isOwn } = session;
  let text = isOwn ? "Saved in this browser" : "An edit makes your own copy";
  if (isDeleted) text = "Not saved: another tab has deleted this colony";
  if (!isAllSaved) text = "Not saved: this browser's storage is full or off";

  const status = element("save-status");
  setText(status, text);
  status.className = isDeleted || !isAllSaved ? "error" : "";
  element("restore-colony").hidden = !isDeleted;
  element("not-downloaded").hidden = isDeleted || !session.needsDownload;
}
