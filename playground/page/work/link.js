// A colony in the fragment of an address, which a browser sends to no server.

/** @import { Colony } from "../protocol.js" */
import { colonyFrom, MAX_BYTES } from "./colony.js";

/** With the version of the format. Base64 of zlib of JSON follows. */
const OPENING = "#colony=1.";
/** Firefox takes no address over 1 MiB. */
const MAX_CHARACTERS = 1_000_000;
/** The packed bytes that are unpacked at a time. Deflate makes at most about a thousand of each. */
const PIECE = 1024;

/** @param {string} fragment */
export const isLink = (fragment) => fragment.startsWith("#colony=");

/** @type {(colony: Colony, match: unknown) => Promise<string>} */
export async function writeLink({ name, files }, match) {
  const json = new Blob([JSON.stringify({ name, files, match })]);
  const packed = await new Response(
    json.stream().pipeThrough(new CompressionStream("deflate")),
  ).arrayBuffer();
  const base64 = btoa(Array.from(new Uint8Array(packed), (byte) => String.fromCharCode(byte)).join(""));
  const fragment = OPENING + base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  if (json.size > MAX_BYTES || fragment.length > MAX_CHARACTERS)
    throw new Error("This colony is too large for a link. Download its files instead.");
  return fragment;
}

/** The settings of its match are not checked here. @type {(fragment: string) => Promise<{ colony: Colony, match: unknown }>} */
export async function readLink(fragment) {
  if (!fragment.startsWith(OPENING))
    throw new Error("It was made by another version of the playground, or is damaged.");
  const damaged = new Error(
    "It is damaged, or was cut short, as some mail and chat programs do to a long address.",
  );
  const json = await unpack(fragment.slice(OPENING.length)).catch(() => Promise.reject(damaged));
  if (!json) throw new Error(`It holds more than the ${MAX_BYTES >> 20} MiB that a link may.`);
  const data = await new Response(json).json().catch(() => null);
  const colony = colonyFrom(data);
  if (!colony) throw damaged;
  return { colony, match: data.match };
}

/** Gives up, with null, as soon as there is too much. @param {string} base64 */
async function unpack(base64) {
  if (base64.length > MAX_CHARACTERS) return null;
  const packed = Uint8Array.from(atob(base64.replaceAll("-", "+").replaceAll("_", "/")), (byte) =>
    byte.charCodeAt(0),
  );
  let at = 0;
  const pieces = new ReadableStream({
    pull: (queue) => (at < packed.length ? queue.enqueue(packed.slice(at, (at += PIECE))) : queue.close()),
  });
  const reader = pieces.pipeThrough(new DecompressionStream("deflate")).getReader();
  const parts = [];
  for (let size = 0; size <= MAX_BYTES;) {
    const { done, value } = await reader.read();
    if (done) return new Blob(parts);
    parts.push(value);
    size += value.length;
  }
  await reader.cancel();
  return null;
}
