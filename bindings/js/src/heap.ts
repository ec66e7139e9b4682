// The WebAssembly instance's memory: a stack for the arguments of calls, and checked reads and writes.
import { TuskError } from './error.js';
import type { Wasm } from './tusk.js';

const STACK_BYTES = 1 << 16;
const FAILURES = ['refused', 'out_of_memory', 'failed'] as const;
const encoder = new TextEncoder();
const decoder = new TextDecoder();

export let wasm: Wasm;
/** Where a call that fails writes its reason. */
export let errorAt = 0;

let bytes: Uint8Array = new Uint8Array();
let data: DataView;
let top = 0;
let end = 0;
// Arguments that were too large for the stack.
const spilled: number[] = [];

export function attach(instance: Wasm, errorBytes: number): void {
  wasm = instance;
  errorAt = wasm._malloc(errorBytes);
  top = wasm._malloc(STACK_BYTES);
  end = top + STACK_BYTES;
}

/** Runs `call`, and then frees all that it has allocated. Calls may nest. */
export function scoped<T>(call: () => T): T {
  if (top === 0) throw new TuskError('tusk is not loaded yet: call `await init()` first');
  const outerTop = top;
  const outerSpilled = spilled.length;
  try {
    return call();
  } finally {
    top = outerTop;
    while (spilled.length > outerSpilled) wasm._free(spilled.pop() ?? 0);
  }
}

/** Zeroed bytes, which last until the end of the innermost `scoped`. */
export function allocate(size: number): number {
  if (size > end - top) return spill(size);
  const at = top;
  top += (size + 7) & ~7;
  // For a few words, this is quicker than `fill`.
  for (let word = at, memory = view(); word < top; word += 8) memory.setFloat64(word, 0);
  return at;
}

function spill(size: number): number {
  const at = size < 2 ** 31 ? wasm._malloc(size) : 0;
  if (at === 0) throw new TuskError(`out of memory for ${size} bytes`, 'out_of_memory');
  spilled.push(at);
  wasm.HEAPU8.fill(0, at, at + size);
  return at;
}

// Any allocation can make the memory grow, which empties the views of its old buffer.
function view(): DataView {
  if (bytes.length === 0) {
    bytes = wasm.HEAPU8;
    data = new DataView(bytes.buffer);
  }
  return data;
}

export function check(result: number): void {
  if (result !== 0) throw new TuskError(textAt(errorAt), FAILURES[result - 1]);
}

// WebAssembly would silently turn anything into a number, and round that to an integer.
function refuse(name: string, wanted: string, value: unknown): never {
  const shown = typeof value === 'string' ? JSON.stringify(value) : String(value);
  throw new TuskError(`${name} needs ${wanted}, not ${shown}`);
}

export const needObject = <T>(value: T | undefined, name: string): T =>
  typeof value === 'object' && value !== null ? value : refuse(name, 'an object', value);
export const needArray = <T>(value: ArrayLike<T>, name: string): ArrayLike<T> =>
  typeof needObject(value, name).length === 'number' ? value : refuse(name, 'an array', value);
export const needDouble = (value: number, name: string): number =>
  typeof value === 'number' ? value : refuse(name, 'a number', value);
export const needInt32 = (value: number, name: string): number =>
  (needDouble(value, name) | 0) === value ? value : refuse(name, 'a 32-bit integer', value);
export const needUint32 = (value: number, name: string): number =>
  needDouble(value, name) >>> 0 === value ? value : refuse(name, 'an unsigned 32-bit integer', value);
export const needUint64 = (value: bigint, name: string): bigint =>
  typeof value === 'bigint' ? value : refuse(name, 'a bigint', value);

/** The value of an enum's member. */
export function codeOf(members: readonly string[], member: string, name: string): number {
  const code = members.indexOf(member);
  return code >= 0 ? code : refuse(name, `one of ${members.join(', ')}`, member);
}

export type Write<T> = (at: number, value: T, name: string) => void;

export const writeFloat: Write<number> = (at, value, name) =>
  view().setFloat32(at, needDouble(value, name), true);
export const writeDouble: Write<number> = (at, value, name) =>
  view().setFloat64(at, needDouble(value, name), true);
export const writeInt32: Write<number> = (at, value, name) =>
  view().setInt32(at, needInt32(value, name), true);
export const writeUint32: Write<number> = (at, value, name) =>
  view().setUint32(at, needUint32(value, name), true);
export const writeInt64: Write<number> = (at, value, name) =>
  view().setBigInt64(at, BigInt(needInt32(value, name)), true);
export const writeUint64: Write<bigint> = (at, value, name) =>
  view().setBigUint64(at, needUint64(value, name), true);
export const writeText: Write<string> = (at, value, name) =>
  writeUint32(at, newText(value, name), name);

export const readDouble = (at: number): number => view().getFloat64(at, true);
export const readInt32 = (at: number): number => view().getInt32(at, true);
export const readUint32 = (at: number): number => view().getUint32(at, true);
export const readInt64 = (at: number): number => Number(view().getBigInt64(at, true));
export const readUint64 = (at: number): bigint => view().getBigUint64(at, true);
export const readText = (at: number): string => textAt(readUint32(at));
export const readBytes = (at: number, count: number): Uint8Array => wasm.HEAPU8.slice(at, at + count);

export function textAt(at: number): string {
  return view().getUint8(at) === 0 ? '' : decoder.decode(bytes.subarray(at, bytes.indexOf(0, at)));
}

export function toBytes(value: string | Uint8Array | ArrayBuffer, name: string): Uint8Array {
  if (typeof value === 'string') return encoder.encode(value);
  if (value instanceof ArrayBuffer) return new Uint8Array(value);
  if (!ArrayBuffer.isView(value)) refuse(name, 'a string or bytes', value);
  return new Uint8Array(value.buffer, value.byteOffset, value.byteLength);
}

/** A zero follows them. */
export function newBytes(value: Uint8Array): number {
  const at = allocate(value.length + 1);
  wasm.HEAPU8.set(value, at);
  return at;
}

export function newText(value: string, name: string): number {
  if (typeof value !== 'string' || value.includes('\0')) refuse(name, 'text with no NUL', value);
  return newBytes(encoder.encode(value));
}

export function newArray<T>(items: ArrayLike<T>, stride: number, write: Write<T>, name: string): number {
  const at = allocate(needArray(items, name).length * stride);
  for (let i = 0; i < items.length; i++) write(at + i * stride, items[i], name);
  return at;
}

export function readArray<T>(at: number, count: number, stride: number, read: (at: number) => T): T[] {
  const items: T[] = [];
  for (let i = 0; i < count; i++) items.push(read(at + i * stride));
  return items;
}

/** What a call writes through its last pointer, which is a scalar or a point. */
export function output<T>(read: (at: number) => T, call: (at: number) => void): T {
  return scoped(() => {
    const at = allocate(32);
    call(at);
    return read(at);
  });
}

/** What a call writes into a buffer of a given capacity. */
export function outputs<T>(
  stride: number,
  read: (at: number) => T,
  call: (at: number, capacity: number, countAt: number) => void,
): T[] {
  return scoped(() => {
    const countAt = allocate(4);
    for (let capacity = 64; ; capacity = readUint32(countAt)) {
      const at = allocate(capacity * stride);
      call(at, capacity, countAt);
      if (readUint32(countAt) <= capacity) return readArray(at, readUint32(countAt), stride, read);
    }
  });
}
