import * as c from './c_api.js';
import { TuskError } from './error.js';
import * as heap from './heap.js';
import instantiate from './tusk.js';

type Source = URL | string | ArrayBuffer | Uint8Array;

let loading: Promise<void> | undefined;

async function bytesOf(source: Source): Promise<ArrayBuffer | Uint8Array> {
  if (typeof source !== 'string' && !(source instanceof URL)) return source;
  if (String(source).startsWith('file:') && typeof process === 'object') {
    // Not an import, which a bundler for the browser would try to follow.
    return process.getBuiltinModule('node:fs/promises').readFile(new URL(source));
  }
  const response = await fetch(source);
  if (!response.ok) throw new TuskError(`cannot fetch ${source}: status ${response.status}`, 'failed');
  return response.arrayBuffer();
}

/**
 * Loads the WebAssembly module, once. By default that is the `tusk.wasm` beside this file; `source`
 * gives another address for it, or its bytes.
 */
export function init(source: Source = new URL('./tusk.wasm', import.meta.url)): Promise<void> {
  loading ??= bytesOf(source)
    .then((wasmBinary) => instantiate({ wasmBinary }))
    .then((wasm) => heap.attach(wasm, c.ERROR_BYTES))
    .catch((error: unknown) => {
      loading = undefined;
      throw error;
    });
  return loading;
}

/** The library's version, such as "0.1.0". */
export const version = (): string => heap.scoped(c.version);
