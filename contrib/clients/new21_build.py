"""Packages new21.py for pip: the build backend (PEP 517) that pyproject.toml names.

Unlike setuptools it needs no download, and writes nothing in the tree, where build/ is make's.
"""

from __future__ import annotations

import base64
import hashlib
import io
import re
import tarfile
import zipfile
from contextlib import suppress
from importlib.util import cache_from_source
from pathlib import Path

MODULE = "contrib/clients/new21.py"
SOURCES = [MODULE, "contrib/clients/new21_build.py", "pyproject.toml", "configure.ac", "LICENSE"]
VERSION = re.findall(r"AC_INIT\(\[new21\], \[(.+?)\]", Path("configure.ac").read_text())[0]
NAME = f"new21-{VERSION}"
METADATA = f"""Metadata-Version: 2.2
Name: new21
Version: {VERSION}
Summary: A client for new21d, the exact solver of dice games
License: MIT
Requires-Python: >=3.7
""".encode()

# Importing this file has left its bytecode in the tree.
with suppress(OSError):
    _bytecode = Path(cache_from_source(__file__))
    _bytecode.unlink()
    _bytecode.parent.rmdir()


def build_wheel(
    wheel_directory: str, config_settings: object = None, metadata_directory: object = None
) -> str:
    info = f"{NAME}.dist-info"
    files = {
        # Type checkers read an installed module's annotations only in a package with this mark.
        "new21/__init__.py": Path(MODULE).read_bytes(),
        "new21/py.typed": b"",
        f"{info}/LICENSE": Path("LICENSE").read_bytes(),
        f"{info}/METADATA": METADATA,
        f"{info}/WHEEL": b"Wheel-Version: 1.0\nGenerator: new21_build\n"
        b"Root-Is-Purelib: true\nTag: py3-none-any\n",
    }
    record = ""
    for name, content in files.items():
        digest = base64.urlsafe_b64encode(hashlib.sha256(content).digest()).decode().rstrip("=")
        record += f"{name},sha256={digest},{len(content)}\n"
    files[f"{info}/RECORD"] = f"{record}{info}/RECORD,,\n".encode()

    path = Path(wheel_directory, f"{NAME}-py3-none-any.whl")
    with zipfile.ZipFile(path, "w") as wheel:
        for name, content in files.items():
            wheel.writestr(zipfile.ZipInfo(name), content)
    return path.name


def build_sdist(sdist_directory: str, config_settings: object = None) -> str:
    path = Path(sdist_directory, f"{NAME}.tar.gz")
    files = {name: Path(name).read_bytes() for name in SOURCES}
    files["PKG-INFO"] = METADATA
    with tarfile.open(path, "w:gz") as archive:
        for name, content in files.items():
            member = tarfile.TarInfo(f"{NAME}/{name}")
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))
    return path.name
