import { TuskError } from './error.js';
import * as heap from './heap.js';
import type { MapOptions } from './types.js';

/** Runs `read` with these in the module's own file system, where the map readers look. */
export function withFiles<T>(files: NonNullable<MapOptions['files']>, read: () => T): T {
  const { FS, PATH } = heap.wasm;
  const written: string[] = [];
  try {
    for (const [name, contents] of Object.entries(files)) {
      const bytes = heap.toBytes(contents, name);
      const path = PATH.normalize(`/${name}`);
      try {
        FS.mkdirTree(PATH.dirname(path));
        FS.writeFile(path, bytes);
      } catch {
        throw new TuskError(`${JSON.stringify(name)} cannot be the name of a file`);
      }
      written.push(path);
    }
    return read();
  } finally {
    for (const path of new Set(written)) FS.unlink(path);
  }
}
