"""The benchmark's cache on disk. Entries are named by digest and appear by rename, so runs that
share the cache need no lock."""

import hashlib
import json
import os
import tempfile
from pathlib import Path

import toolchain

FOLDER = toolchain.CACHE / "corpus"


def key(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()[:32]


def digest(path: Path | str) -> str:
    """Names a file's content; empty where there is no such file."""
    if not os.path.isfile(path):
        return ""
    return hashlib.sha256(Path(path).read_bytes()).hexdigest()[:32]


def write(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.NamedTemporaryFile(dir=path.parent, suffix=".part", delete=False) as partial:
        partial.write(content)
    os.replace(partial.name, path)
