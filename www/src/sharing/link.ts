// A workspace in the fragment of a URL, which no server ever sees: `#v2.` and its JSON, gzipped, in base64url.

import { fromUint8Array, toUint8Array } from "js-base64";
import { LINK_BYTES, LINK_LENGTH, mebibytes } from "../limits";
import type { Workspace } from "../state/workspace";
import { checkVersion, toJson, VERSION } from "./format";
import { Unreadable } from "./schema";

export function isLink(hash: string): boolean {
  return /^#v\d/.test(hash);
}

/** Nothing if it is too long for a link. */
export async function toFragment(workspace: Workspace): Promise<string | undefined> {
  const json = new Blob([toJson(workspace)]);
  if (json.size > LINK_BYTES) return undefined;
  const packed = await new Response(json.stream().pipeThrough(new CompressionStream("gzip"))).arrayBuffer();
  const fragment = `#v${VERSION}.${fromUint8Array(new Uint8Array(packed), true)}`;
  return fragment.length <= LINK_LENGTH ? fragment : undefined;
}

/** The JSON that a link holds. */
export async function fromFragment(hash: string): Promise<string> {
  const [, version = "1", data = ""] = /^#v(\d+)\.(.*)$/.exec(hash) ?? [];
  checkVersion(Number(version));
  let size = 0;
  const limited = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, stream) {
      size += chunk.length;
      if (size > LINK_BYTES) stream.error();
      else stream.enqueue(chunk);
    },
  });
  try {
    const packed = new Blob([new Uint8Array(toUint8Array(data))]).stream();
    return await new Response(
      packed.pipeThrough(new DecompressionStream("gzip")).pipeThrough(limited),
    ).text();
  } catch {
    throw new Unreadable(
      size > LINK_BYTES
        ? `would unpack to more than the limit of ${mebibytes(LINK_BYTES)}`
        : "is damaged or cut short: copy all of it again",
    );
  }
}
