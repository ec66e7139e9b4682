"""usage: typescript.py FOLDER. Writes what joins TypeScript to the C API on wasm32:

c_api.ts     its enums, structs and functions
layout.cc    assertions that the compiler lays the structs out as c_api.ts expects
exports.txt  the functions for the linker to keep
"""

import sys
from collections.abc import Iterator
from pathlib import Path

from header import ENUMS, ERROR_BYTES, FUNCTIONS, STRUCTS, Function, Variable, camel, pascal

# For each scalar: its size, its name in heap.ts, and its type in TypeScript.
SCALARS = {
    "double": (8, "Double", "number"),
    "int32_t": (4, "Int32", "number"),
    "int64_t": (8, "Int64", "number"),  # Only ever a flag or an enum.
    "uint32_t": (4, "Uint32", "number"),
    "uint64_t": (8, "Uint64", "bigint"),
    "size_t": (4, "Uint32", "number"),
    "callback": (4, "Uint32", "number"),
}


def scalar_of(variable: Variable) -> tuple[int, str, str] | None:
    if variable.is_text:
        return (4, "Text", "string")
    return SCALARS["size_t"] if variable.stars else SCALARS.get(variable.base)


def layout_of(struct: str) -> tuple[list[int], int, int]:
    """The offsets of its fields, its size and its alignment."""
    offsets, end, widest = [], 0, 1
    for field in STRUCTS[struct]:
        scalar = scalar_of(field)
        size, alignment = (scalar[0], scalar[0]) if scalar else layout_of(field.base)[1:]
        offsets.append(end + -end % alignment)
        end, widest = offsets[-1] + size, max(widest, alignment)
    return offsets, end + -end % widest, widest


def type_of(variable: Variable) -> str:
    scalar = scalar_of(variable)
    return scalar[2] if scalar else pascal(variable.base)


def access(verb: str, field: Variable) -> str:
    scalar = scalar_of(field)
    return f"heap.{verb}{scalar[1]}" if scalar else f"{verb}{pascal(field.base)}"


def struct_lines(struct: str) -> Iterator[str]:
    """A struct that can grow may be given in part, as its zeroes are the defaults."""
    name = pascal(struct)
    offsets, size, _ = layout_of(struct)
    fields = [(camel(field.name), field, at) for field, at in zip(STRUCTS[struct], offsets)]
    grows = fields[0][0] == "size"
    fields = fields[grows:]
    given = f"Partial<{name}>" if grows else name
    yield f"export interface {name} {{"
    yield from (f"  {key}: {type_of(field)};" for key, field, _ in fields)
    yield "}"
    yield f"export function write{name}(at: number, value: {given}, name: string): void {{"
    yield "  heap.needObject(value, name);"
    for key, field, offset in fields:
        guard = f"if (value.{key} !== undefined) " if grows else ""
        called = f"'{key}'" if grows else "name"
        yield f"  {guard}{access('write', field)}(at + {offset}, value.{key}, {called});"
    yield "}"
    yield f"export function new{name}(value?: {given}, name = '{camel(struct)}'): number {{"
    yield f"  const at = heap.allocate({size});"
    if grows:
        yield f"  heap.writeUint32(at, {size}, 'size');"
    yield f"  if (value !== undefined) write{name}(at, value, name);"
    yield "  return at;"
    yield "}"
    yield f"export const read{name} = (at: number): {name} => ({{"
    yield from (f"  {key}: {access('read', field)}(at + {offset})," for key, field, offset in fields)
    yield "});"


def argument(parameter: Variable) -> tuple[str, str]:
    """Its type, and what is passed for it. A struct that goes by value goes by its address."""
    name = camel(parameter.name)
    if parameter.is_text:
        return "string", f"heap.newText({name}, '{name}')"
    if not scalar_of(parameter):
        given = f"heap.needObject({name}, '{name}')"
        return type_of(parameter), f"new{pascal(parameter.base)}({given}, '{name}')"
    if parameter.stars:
        return "number", name
    return type_of(parameter), f"heap.need{scalar_of(parameter)[1]}({name}, '{name}')"


def function_line(function: Function) -> str:
    declared = ", ".join(f"{camel(p.name)}: {argument(p)[0]}" for p in function.parameters)
    passed = [argument(p)[1] for p in function.parameters] + ["heap.errorAt"] * function.can_fail
    call = f"heap.wasm._{function.name}({', '.join(passed)})"
    if function.can_fail:
        result, call = "void", f"heap.check({call})"
    elif function.result.is_text:
        result, call = "string", f"heap.textAt({call})"
    elif function.result.base == "void":
        result, call = "void", f"void {call}"
    else:
        result = type_of(function.result)
    return f"export const {camel(function.name)} = ({declared}): {result} => {call};"


def typescript() -> Iterator[str]:
    yield "// Generated from tusk/c_api.h."
    yield "import * as heap from './heap.js';"
    yield f"export const ERROR_BYTES = {ERROR_BYTES};"
    yield from (f"export const {name.upper()} = {names} as const;" for name, names in ENUMS.items())
    for struct in STRUCTS:
        yield from struct_lines(struct)
    yield from map(function_line, FUNCTIONS)


def assertions() -> Iterator[str]:
    yield '#include "tusk/c_api.h"'
    for struct, fields in STRUCTS.items():
        offsets, size, _ = layout_of(struct)
        yield f"static_assert(sizeof({struct}) == {size});"
        for field, offset in zip(fields, offsets):
            yield f"static_assert(offsetof({struct}, {field.name}) == {offset});"


folder = Path(sys.argv[1])
exports = ["_malloc", "_free", *(f"_{function.name}" for function in FUNCTIONS)]
for file, lines in {"c_api.ts": typescript(), "layout.cc": assertions(), "exports.txt": exports}.items():
    (folder / file).write_text("\n".join(lines) + "\n", "utf-8")
