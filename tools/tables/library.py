"""A library's description, read from libraries/NAME.toml. Its keys are the fields of Library."""

import re
from dataclasses import dataclass, field
from fnmatch import fnmatch
from pathlib import Path

import tomllib

from tables import headers
from tables.names import Declared, Name

FOLDER = Path(__file__).parent / "libraries"


@dataclass
class Library:
    name: str
    cuda_headers: list[str]  # Included in this order.
    hip_headers: list[str]
    renames: list[list[str]]  # [pattern, replacement]; each is tried alone, in order.
    owned_headers: list[str] = field(default_factory=list)  # Globs; by default, cuda_headers.
    private: str = "^_"  # Names that match need no row.
    cuda_flags: list[str] = field(default_factory=list)
    hip_flags: list[str] = field(default_factory=list)
    device: bool = False  # Read CUDA's headers as nvcc does for device code.

    def read_cuda(self, include: Path | None = None) -> Declared:
        return headers.read_cuda(self.cuda_headers, self.cuda_flags, self.device, include)

    def read_hip(self) -> Declared:
        return headers.read_hip(self.hip_headers, self.hip_flags)

    def own_names(self, cuda: Declared) -> list[Name]:
        """The names that this library's headers declare, in their order."""
        globs = self.owned_headers or self.cuda_headers
        every = {header for name in cuda.names.values() for header in name.headers}
        owned = {header for header in every if any(fnmatch(header, glob) for glob in globs)}
        return [name for name in cuda.names.values() if owned.intersection(name.headers)]

    def public_names(self, cuda: Declared) -> list[Name]:
        return [name for name in self.own_names(cuda) if not re.search(self.private, name.name)]

    def spellings(self, name: str) -> list[str]:
        """What HIP may call this name, likeliest first."""
        return [re.sub(old, new, name) for old, new in self.renames if re.search(old, name)]


def known() -> list[str]:
    return sorted(path.stem for path in FOLDER.glob("*.toml"))


def load(name: str) -> Library:
    return Library(name, **tomllib.loads((FOLDER / f"{name}.toml").read_text("utf-8")))
