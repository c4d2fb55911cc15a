// Keeps the page's address and the open colony in step, so that a reload, Back and Forward all show the right colony.
// The address holds a colony only while a link is open. Every entry of the history also records its colony's key.

/** @import { Session } from "./colonies/session.js" */
import { isLink, readLink } from "./colonies/link.js";
import { LINK_KEY } from "./colonies/session.js";
import { showError } from "./dialog.js";

/** Records the open colony in the current entry of the history. @param {Session} session */
export function writeAddress({ key, link }) {
  const fragment = key === LINK_KEY ? (link?.fragment ?? "") : "";
  if (history.state?.key === key && location.hash === fragment) return;
  history.replaceState({ key }, "", location.pathname + location.search + fragment);
}

/**
 * Opens the link in the address, or else the colony of this entry of the history, or else the most recent colony.
 * @param {Session} session
 */
export async function followAddress(session) {
  const fragment = location.hash;
  if (!isLink(fragment)) return session.openMostRecent(history.state?.key);
  try {
    const link = await readLink(fragment);
    // The user may have gone to another entry of the history while the link was being read.
    if (location.hash === fragment) session.openLink(link);
  } catch (error) {
    showError("This link cannot be opened", error);
    session.openMostRecent(session.key);
  }
}
