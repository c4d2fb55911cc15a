// Makes a link to the open colony and its match. An opponent or a world of the user's own goes into the link only if
// the user agrees, because it may be someone else's work.

/** @import { Link } from "./colonies/link.js" */
/** @import { Session } from "./colonies/session.js" */
/** @import { SettingsForm } from "./match/settings.js" */
import { CARRIED, writeLink } from "./colonies/link.js";
import { showDialog } from "./dialog.js";
import { make } from "./dom.js";

/**
 * Shows a link, and copies it to the clipboard if possible.
 * @param {Session} session
 * @param {SettingsForm} settings
 */
export async function share(session, settings) {
  const problem = settings.revealProblem();
  if (problem) throw new Error(problem);
  /** @type {Omit<Link, "fragment">} */
  const link = { colony: session.colony, match: settings.values };
  if (session.isOwn && link.match.opponent === session.key) link.match.opponent = "self";
  const privateParts = /** @type {const} */ (["opponent", "world"]).flatMap((setting) => {
    const key = String(link.match[setting]);
    if (key !== CARRIED[setting] && !key.startsWith("own:")) return [];
    const colony = setting === "world" ? session.findWorld(key) : session.find(key);
    return colony ? [{ setting, colony, checkbox: make("input", { type: "checkbox", name: setting }) }] : [];
  });

  if (privateParts.length > 0) {
    const answer = await showDialog({
      title: "What else goes into the link?",
      text: "Without these, the link plays another match. Whoever has the link can read all that is in it.",
      content: privateParts.map(({ setting, colony, checkbox }) =>
        make("label", {}, checkbox, `The ${setting}, ${colony.name}`),
      ),
      action: "Make the link",
    });
    if (answer === null) return;
  }

  const lines = [
    "The colony is in the link itself, so whoever has the link can read it. Later edits are not in it.",
  ];
  for (const { setting, colony, checkbox } of privateParts) {
    if (checkbox.checked) {
      link[setting] = colony;
      link.match[setting] = CARRIED[setting];
    } else {
      delete link.match[setting];
      lines.push(`The link leaves out the ${setting}, ${colony.name}, so it plays another match.`);
    }
  }

  const address = new URL(await writeLink(link), location.href).href;
  // A page without HTTPS has no clipboard, and a browser may refuse access to it.
  const isCopied = await navigator.clipboard?.writeText(address).then(
    () => true,
    () => false,
  );
  const title = isCopied ? "The link is copied" : "Copy this link";
  await showDialog({ title, text: lines.join("\n\n"), value: address });
}
