// The module that Emscripten makes of the C library.
export interface Wasm {
  HEAPU8: Uint8Array;
  FS: {
    mkdirTree(path: string): void;
    writeFile(path: string, bytes: Uint8Array): void;
    unlink(path: string): void;
  };
  PATH: { normalize(path: string): string; dirname(path: string): string };
  addFunction(callback: () => void, signature: string): number;
  _malloc(size: number): number;
  _free(at: number): void;
  [call: `_tusk_${string}`]: (...values: (number | bigint)[]) => number;
}

export default function instantiate(options: { wasmBinary: ArrayBuffer | Uint8Array }): Promise<Wasm>;
