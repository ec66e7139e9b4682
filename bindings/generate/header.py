"""Reads the declarations of tusk/c_api.h, from which both bindings get their lowest layer."""

import re
from dataclasses import dataclass
from os.path import commonprefix
from pathlib import Path

PATH = Path(__file__).resolve().parents[2] / "worker/include/tusk/c_api.h"
_code = re.sub(r"//.*|^#.*", "", PATH.read_text("utf-8"), flags=re.MULTILINE)
_aliases = {name: base for base, name in re.findall(r"typedef (u?int\d+_t) (\w+);", _code)}


@dataclass(frozen=True)
class Variable:
    """A field or a parameter."""

    name: str
    base: str  # The type without `const`, stars or aliases; "callback" for a function.
    stars: int = 0
    const: bool = False

    @property
    def is_text(self) -> bool:
        return (self.base, self.stars, self.const) == ("char", 1, True)


@dataclass(frozen=True)
class Function:
    name: str
    result: Variable
    parameters: list[Variable]  # Without the final tusk_error.
    can_fail: bool


def _variable(declaration: str) -> Variable:
    if callback := re.match(r"\s*void \(\*(\w+)\)", declaration):
        return Variable(callback[1], "callback")
    kind, *name = re.findall(r"\b(?!const\b)\w+", declaration)
    return Variable(
        name[0] if name else kind.removeprefix("tusk_"),
        _aliases.get(kind, kind),
        declaration.count("*"),
        "const" in declaration.split(),
    )


def _fields(body: str) -> list[Variable]:
    fields = []
    for declaration in body.split(";")[:-1]:
        first, *others = declaration.split(",")
        field = _variable(first)
        if others and field.stars:
            raise ValueError(f"{PATH}: declare one pointer at a time: {declaration.strip()}")
        fields += [field, *(Variable(name.strip(), field.base) for name in others)]
    return fields


def _function(head: str, arguments: str) -> Function:
    result = _variable(head)
    declared = re.findall(r"(?:\([^)]*\)|[^,(])+", arguments) if arguments != "void" else []
    parameters = [_variable(declaration) for declaration in declared]
    can_fail = bool(parameters) and parameters[-1].base == "tusk_error"
    return Function(result.name, result, parameters[:-1] if can_fail else parameters, can_fail)


def _enum(body: str) -> tuple[str, list[str]]:
    members = re.findall(r"TUSK_(\w+) = (\d+)", body)
    if [int(value) for _, value in members] != list(range(len(members))):
        raise ValueError(f"{PATH}: TUSK_{members[0][0]} and the rest do not count up from 0")
    names = [name.lower() for name, _ in members]
    prefix = commonprefix(names).rpartition("_")[0]
    title = prefix or {"ok": "result", "partial": "status"}[names[0]]
    return title, [name.removeprefix(f"{prefix}_") for name in names]


ERROR_BYTES = int(re.search(r"char message\[(\d+)\]", _code)[1])
STRUCTS = {
    name: _fields(body)
    for name, body in re.findall(r"typedef struct (\w+) \{(.*?)\}", _code, re.DOTALL)
    if name != "tusk_error"
}
FUNCTIONS = [_function(*parts) for parts in re.findall(r"TUSK_API ([^(]*)\(([^;]*)\);", _code)]
# Such as "goal": ["point", "obstacle", ...], in the order of their values.
ENUMS = dict(map(_enum, re.findall(r"enum \{(.*?)\}", _code, re.DOTALL)))


def pascal(name: str) -> str:
    return "".join(map(str.capitalize, name.removeprefix("tusk_").split("_")))


def camel(name: str) -> str:
    return pascal(name)[0].lower() + pascal(name)[1:]
