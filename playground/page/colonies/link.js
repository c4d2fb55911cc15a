// Writes and reads links that hold a colony. The colony is in the address's fragment, which a browser never sends to
// a server. The format is released, so every later version must be able to read it.

/** @import { Colony } from "../protocol.js" */
/** @typedef {Record<string, unknown>} MatchSettings The settings of a match, which their reader must validate. */
/**
 * @typedef {object} Link
 * @property {string} fragment
 * @property {Colony} colony
 * @property {MatchSettings} match
 * @property {Colony} [opponent] The sender's own opponent, if the link carries it.
 * @property {Colony} [world] The sender's own world, as a colony of one file, if the link carries it.
 */
import { MAX_BYTES, parseColony } from "./validation.js";

/** The start of a fragment, where 1 is the version of the format. URL-safe Base64 of zlib-compressed JSON follows. */
const PREFIX = "#colony=1.";
/** Firefox refuses an address over 1 MiB. */
const MAX_CHARACTERS = 1_000_000;
/**
 * The number of compressed bytes that are decompressed at a time. Deflate expands a byte to at most about a
 * thousand, so a link cannot take much more memory than `MAX_BYTES` before it is refused.
 */
const CHUNK_BYTES = 1024;

/** The value of each setting that selects what the link carries. */
export const CARRIED = { opponent: "link:opponent", world: "link:world" };

/** Returns whether a fragment holds a colony, in any version of the format. @param {string} fragment */
export const isLink = (fragment) => fragment.startsWith("#colony=");

/**
 * Returns the fragment that holds a colony and the settings of its match. Throws if they are too large for a link.
 * @param {Omit<Link, "fragment">} link
 */
export async function writeLink({ colony, match, opponent, world }) {
  /** A stored colony also has an id and a revision, which mean nothing in another browser. @param {Colony} [part] */
  const plain = (part) => part && { name: part.name, files: part.files };
  const data = { ...plain(colony), match, opponent: plain(opponent), world: plain(world) };
  const json = new Blob([JSON.stringify(data)]);
  const stream = json.stream().pipeThrough(new CompressionStream("deflate"));
  const compressed = new Uint8Array(await new Response(stream).arrayBuffer());
  const fragment = PREFIX + toBase64Url(compressed);
  if (json.size > MAX_BYTES || fragment.length > MAX_CHARACTERS)
    throw new Error("This is too large for a link. Download the colony as a zip instead.");
  return fragment;
}

/**
 * Returns the contents of a fragment. Throws if the link is damaged, too large or of another version.
 * @param {string} fragment
 * @returns {Promise<Link>}
 */
export async function readLink(fragment) {
  if (!fragment.startsWith(PREFIX))
    throw new Error("It was made by another version of the playground, or is damaged.");
  const damaged = new Error(
    "It is damaged, or was cut short, as some mail and chat programs do to a long address.",
  );
  const json = await decompress(fragment.slice(PREFIX.length)).catch(() => Promise.reject(damaged));
  if (!json) throw new Error(`It holds more than the ${MAX_BYTES >> 20} MiB that a link may.`);
  const data = await new Response(json).json().catch(() => null);
  const colony = parseColony(data);
  if (!colony) throw damaged;
  const opponent = "opponent" in data ? parseColony(data.opponent) : undefined;
  const world = "world" in data ? parseColony(data.world) : undefined;
  if (opponent === null || world === null) throw damaged;
  return { fragment, colony, match: Object(data.match), opponent, world };
}

/**
 * Decodes and decompresses a link's data. Returns null as soon as the data is over a limit.
 * @param {string} base64
 */
async function decompress(base64) {
  if (base64.length > MAX_CHARACTERS) return null;
  const compressed = fromBase64Url(base64);
  let offset = 0;
  const input = new ReadableStream({
    pull(controller) {
      if (offset >= compressed.length) return controller.close();
      controller.enqueue(compressed.slice(offset, offset + CHUNK_BYTES));
      offset += CHUNK_BYTES;
    },
  });
  const reader = input.pipeThrough(new DecompressionStream("deflate")).getReader();
  const chunks = [];
  let size = 0;
  while (size <= MAX_BYTES) {
    const { done, value } = await reader.read();
    if (done) return new Blob(chunks);
    chunks.push(value);
    size += value.length;
  }
  await reader.cancel();
  return null;
}

/** @param {Uint8Array} bytes */
function toBase64Url(bytes) {
  const binary = Array.from(bytes, (byte) => String.fromCharCode(byte)).join("");
  return btoa(binary).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** @param {string} base64 */
function fromBase64Url(base64) {
  const binary = atob(base64.replaceAll("-", "+").replaceAll("_", "/"));
  return Uint8Array.from(binary, (character) => character.charCodeAt(0));
}
