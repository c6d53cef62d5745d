"""What headers declare, as plain data.

A type is text that reads left to right, `cudaStream_t const *`, so that a typedef can be expanded,
and a CUDA name replaced by its HIP twin, word by word.
"""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Signature:
    result: str
    parameters: tuple[str, ...]
    parameter_names: tuple[str, ...]
    required: int
    is_template: bool
    is_variadic: bool

    def takes(self, count: int) -> bool:
        return self.required <= count <= len(self.parameters)

    def __str__(self) -> str:
        pairs = zip(self.parameters, self.parameter_names, strict=True)
        return f"{self.result} ({', '.join(' '.join(pair).strip() for pair in pairs)})"


@dataclass
class Name:
    name: str
    kind: str
    headers: list[str] = field(default_factory=list)
    signatures: list[Signature] = field(default_factory=list)
    value: int | None = None
    enumeration: str = ""
    fields: list[str] = field(default_factory=list)  # Nested members read `outer.inner`.
    underlying: str = ""
    opens: list[str] = field(default_factory=list)  # What a namespace uses, or is an alias of.
    is_tag: bool = False
    is_deprecated: bool = False


@dataclass
class Declared:
    names: dict[str, Name] = field(default_factory=dict)
    includes: dict[str, set[str]] = field(default_factory=dict)
    errors: list[str] = field(default_factory=list)

    def reachable(self, headers: list[str]) -> set[str]:
        """These headers, and all that they include."""
        seen: set[str] = set()
        pending = list(headers)
        while pending:
            if (header := pending.pop()) not in seen:
                seen.add(header)
                pending += self.includes.get(header, ())
        return seen

    def find(self, name: str) -> Name | None:
        """A qualified name, also through namespaces in use. A member counts as its class."""
        scope, _, last = name.rpartition("::")
        outer = self.find(scope) if scope and name not in self.names else None
        if not outer:
            return self.names.get(name)
        if outer.kind != "namespace":
            return outer
        found = (self.names.get(f"{space}::{last}") for space in [outer.name, *outer.opens])
        return next(filter(None, found), None)

    def fields_of(self, name: str) -> list[str]:
        """The members of a structure, also through its typedefs."""
        found = self.names.get(name)
        if not found:
            return []
        if found.fields or found.underlying == name:
            return found.fields
        return self.fields_of(found.underlying)
