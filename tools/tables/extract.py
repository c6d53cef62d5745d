"""Collects the names that headers declare, through libclang. Only this module imports it.

Errors don't stop a parse: CUDA's device headers are written for nvcc, and their declarations
survive. Headers outside the toolkit's folders give names alone, which keeps the walk short.
"""

import os
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from clang import cindex  # type: ignore

from tables.names import Declared, Name, Signature

Cursor = Any
Type = Any

TAGS = {"STRUCT_DECL", "UNION_DECL", "CLASS_DECL", "ENUM_DECL"}
ALIASES = {"TYPEDEF_DECL", "TYPE_ALIAS_DECL"}
FUNCTIONS = {"FUNCTION_DECL", "FUNCTION_TEMPLATE"}
KINDS = {
    **dict.fromkeys([*TAGS, *ALIASES, "CLASS_TEMPLATE", "TYPE_ALIAS_TEMPLATE_DECL"], "type"),
    **dict.fromkeys(FUNCTIONS, "function"),
    **dict.fromkeys(["NAMESPACE", "NAMESPACE_ALIAS"], "namespace"),
    **dict.fromkeys(["VAR_DECL", "UNEXPOSED_DECL"], "variable"),
    "USING_DECLARATION": "function",
    "ENUM_CONSTANT_DECL": "constant",
    "MACRO_DEFINITION": "macro",
}
UNNAMED = re.compile("@[SUE]A@")  # How clang marks a type that only a typedef names.
PROBE = "cuport_value_of_"


def _kind(node: Cursor | Type) -> str:
    try:
        return str(node.kind.name)
    except ValueError:  # The bindings lack a few of the library's kinds.
        return ""


def _spell(written: Type) -> str:
    const = " const" if written.is_const_qualified() else ""
    match _kind(written):
        case "POINTER":
            return f"{_spell(written.get_pointee())} *{const}"
        case "LVALUEREFERENCE":
            return f"{_spell(written.get_pointee())} &"
        case "CONSTANTARRAY" | "INCOMPLETEARRAY":
            return f"{_spell(written.element_type)} *"
        case "FUNCTIONPROTO":
            parameters = " , ".join(map(_spell, written.argument_types()))
            return f"{_spell(written.get_result())} ( {parameters} )"
        case "ELABORATED" | "TYPEDEF" | "RECORD" | "ENUM":
            return f"{written.get_declaration().spelling}{const}"
        case "UNEXPOSED" if _kind(written.get_canonical()) == "FUNCTIONPROTO":
            return _spell(written.get_canonical())
    return f"{written.spelling.removeprefix('const ')}{const}"


def _is_optional(parameter: Cursor) -> bool:
    """Whether it is a pack, or has a default argument."""
    end = parameter.location.offset
    return parameter.type.spelling.endswith("...") or any(
        child.kind.is_expression() and child.extent.end.offset > end
        for child in parameter.get_children()
        if _kind(child) and "ARRAY" not in _kind(parameter.type)
    )


def _signature(function: Cursor, children: list[Cursor]) -> Signature:
    parameters = [child for child in children if _kind(child) == "PARM_DECL"]
    return Signature(
        _spell(function.result_type),
        tuple(_spell(parameter.type) for parameter in parameters),
        tuple(parameter.spelling for parameter in parameters),
        sum(not _is_optional(parameter) for parameter in parameters),
        _kind(function) == "FUNCTION_TEMPLATE",
        "..." in function.type.spelling,
    )


def _members(record: Type, path: str = "") -> Iterator[str]:
    for member in record.get_fields():
        is_named = member.spelling.isidentifier()
        if is_named:
            yield path + member.spelling
        inner = member.type.get_canonical()
        if _kind(inner) == "RECORD" and not inner.get_declaration().spelling.isidentifier():
            yield from _members(inner, f"{path}{member.spelling}." if is_named else path)


def _named_namespace(cursor: Cursor) -> str:
    return "::".join(child.spelling for child in cursor.get_children())


class _Walk:
    def __init__(self, folders: list[str]) -> None:
        self.folders = [os.path.realpath(folder) + os.sep for folder in folders]
        self.declared = Declared()
        self.macros: dict[str, list[str]] = {}
        self.headers: dict[str, str] = {}

    def header(self, file: Any) -> str:
        """A toolkit header as an #include spells it; any other by its absolute path."""
        path = file.name
        if path not in self.headers:
            real = os.path.realpath(path)
            folder = next((folder for folder in self.folders if real.startswith(folder)), "")
            self.headers[path] = real.removeprefix(folder)
        return self.headers[path]

    def scope(self, parent: Cursor, prefix: str) -> None:
        for cursor in parent.get_children():
            kind = _kind(cursor)
            if kind == "MACRO_INSTANTIATION" or not (file := cursor.location.file):
                continue
            if kind == "INCLUSION_DIRECTIVE":
                self.include(cursor, self.header(file))
            elif kind == "LINKAGE_SPEC" or (kind == "UNEXPOSED_DECL" and not cursor.spelling):
                self.scope(cursor, prefix)
            elif kind == "USING_DIRECTIVE" and prefix:
                self.declared.names[prefix[:-2]].opens.append(_named_namespace(cursor))
            elif kind in KINDS:
                self.declaration(cursor, kind, prefix, self.header(file))

    def include(self, directive: Cursor, header: str) -> None:
        try:
            included = self.header(directive.get_included_file())
        except AssertionError:  # How the bindings say that the file was not found.
            return
        self.declared.includes.setdefault(header, set()).add(included)

    def declaration(self, cursor: Cursor, kind: str, prefix: str, header: str) -> None:
        name = Name(prefix + cursor.spelling, KINDS[kind])
        if cursor.spelling.isidentifier():
            name = self.declared.names.setdefault(name.name, name)
            if header not in name.headers:
                name.headers.append(header)
        if kind == "NAMESPACE":
            is_inline = cindex.conf.lib.clang_Cursor_isInlineNamespace(cursor)
            self.scope(cursor, prefix if is_inline or not cursor.spelling else f"{name.name}::")
        elif kind == "NAMESPACE_ALIAS":
            name.opens = [_named_namespace(cursor)]
        elif kind == "ENUM_DECL":
            self.scope(cursor, f"{name.name}::" if cursor.is_scoped_enum() else prefix)
        if not os.path.isabs(header):
            self.details(cursor, kind, name)

    def details(self, cursor: Cursor, kind: str, name: Name) -> None:
        if kind in FUNCTIONS:
            self.function(cursor, name)
        elif kind == "MACRO_DEFINITION":
            self.macros[name.name] = [token.spelling for token in cursor.get_tokens()][1:]
        elif kind in ALIASES:
            name.underlying = _spell(cursor.underlying_typedef_type)
        elif kind == "ENUM_CONSTANT_DECL":
            name.value, name.enumeration = cursor.enum_value, cursor.semantic_parent.spelling
        elif kind in TAGS:
            name.is_tag |= not UNNAMED.search(cursor.get_usr())
            if kind != "ENUM_DECL" and cursor.is_definition():
                name.fields = list(_members(cursor.type))

    def function(self, cursor: Cursor, name: Name) -> None:
        children = list(cursor.get_children())
        if not name.signatures:
            name.is_deprecated = cursor.availability.name == "DEPRECATED"
            name.kind = "function"  # Even if a macro of this name came first.
        if "CUDADEVICE_ATTR" in map(_kind, children):
            name.kind = "device"
        if (signature := _signature(cursor, children)) not in name.signatures:
            name.signatures.append(signature)

    def resolve_macros(self) -> None:
        """A macro that only stands for another name, as cuMemAlloc does, is described as that."""
        names = self.declared.names
        for macro, body in [*self.macros.items()] * 2:
            if body[1:2] == ["("] and body[0] in self.macros and len(body) == 4:
                body = body[2:3]
            target = names.get(body[0]) if len(body) == 1 else None
            if target and target.kind != "macro" and target.name != macro:
                names[macro] = replace(target, name=macro, headers=names[macro].headers)
                if target.kind == "type":
                    names[macro].underlying = target.name


def _parse(source: str, flags: list[str], options: int = 0) -> Any:
    options |= cindex.TranslationUnit.PARSE_SKIP_FUNCTION_BODIES | 0x200  # Keep going.
    arguments = [*flags, "-w", "-ferror-limit=0"]
    return cindex.Index.create().parse("names.cc", arguments, [("names.cc", source)], options)


def _evaluate_macros(walk: _Walk, source: str, flags: list[str]) -> None:
    """Has the compiler work out each macro that could be a number, as an enumerator's value."""
    names = walk.declared.names
    probes = [
        f"enum : long long {{ {PROBE}{macro} = (long long)({macro}) }};"
        for macro, body in walk.macros.items()
        if names[macro].kind == "macro" and body and not {"{", "}", ";", "_Pragma"} & set(body)
    ]
    unit = _parse("\n".join([source, "namespace cuport_probes {", *probes, "}"]), flags)
    failed = {
        error.location.line for error in unit.diagnostics if str(error.location.file) == "names.cc"
    }
    *_, namespace = unit.cursor.get_children()
    for cursor in namespace.walk_preorder():
        if _kind(cursor) == "ENUM_CONSTANT_DECL" and cursor.location.line not in failed:
            name = names[cursor.spelling.removeprefix(PROBE)]
            name.kind, name.value = "constant", cursor.enum_value


def extract(source: str, flags: list[str], folders: list[str]) -> tuple[Declared, list[str]]:
    """What the source declares, and the files that it read."""
    unit = _parse(source, flags, cindex.TranslationUnit.PARSE_DETAILED_PROCESSING_RECORD)
    walk = _Walk(folders)
    walk.scope(unit.cursor, "")
    walk.resolve_macros()
    _evaluate_macros(walk, source, flags)
    walk.declared.errors = [str(error) for error in unit.diagnostics]
    return walk.declared, [path for path in walk.headers if os.path.isabs(path)]
