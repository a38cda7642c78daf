"""Makes a zip for Windows that needs nothing installed: Python, cairo and Deckwright, with their licences.

Usage: python packaging/windows/make_zip.py ZIP
It runs on any system that has micromamba, which fetches Python and cairo from conda-forge.
"""

import importlib.resources
import io
import json
import shutil
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
REPOSITORY = HERE.parents[1]
VERSIONS = HERE.parent / "tested-versions.txt"
PYTHON = "3.12"
# Of all that Python and cairo bring with them, those whose libraries they load.
LIBRARIES = """cairo pixman fontconfig libfreetype6 libexpat libpng libzlib libiconv libintl
    bzip2 libffi liblzma libsqlite openssl vc14_runtime"""
UNUSED = ("__pycache__", "*.pdb", "site-packages", "test", "idlelib", "ensurepip", "*tkinter*", "turtle*")
LAUNCHERS = {"Open Deckwright.exe": "open_dropped", "deckwright.exe": "command"}


def make_zip(path: Path) -> None:
    if not shutil.which("micromamba"):
        sys.exit("This needs micromamba on the PATH. Its manual is at https://mamba.readthedocs.io")
    with tempfile.TemporaryDirectory() as scratch:
        conda, folder = Path(scratch, "conda"), Path(scratch, "zip", "Deckwright")
        create = ["micromamba", "create", "--quiet", "--yes", "--prefix", conda, "--platform", "win-64"]
        subprocess.run([*create, "-c", "conda-forge", f"python={PYTHON}", "cairo"], check=True)
        records = [json.loads(file.read_bytes()) for file in sorted(conda.glob("conda-meta/*.json"))]
        records = [record for record in records if record["name"] in ("python", *LIBRARIES.split())]
        add_python(conda, records, folder / "python")
        add_deckwright(folder / "python/Lib/site-packages")
        add_licences(records, folder / "python/Lib/site-packages", folder / "Licences")
        for name, function in LAUNCHERS.items():
            (folder / name).write_bytes(launcher(function))
        (folder / "Read me.txt").write_bytes((HERE / "read-me.txt").read_bytes())
        shutil.make_archive(str(path.with_suffix("")), "zip", folder.parent)


def add_python(conda: Path, records: list[dict[str, str]], folder: Path) -> None:
    """Every library lies beside python.exe, where Windows looks first."""
    for name in ("Lib", "DLLs"):
        shutil.copytree(conda / name, folder / name, ignore=shutil.ignore_patterns(*UNUSED))
    shutil.copy(conda / "python.exe", folder)
    for file in (Path(name) for record in records for name in record["files"]):
        if file.suffix == ".dll" and file.parent in (Path(), Path("Library/bin")):
            shutil.copy(conda / file, folder)
    (folder / "cairo.dll").rename(folder / "libcairo-2.dll")  # the name that cairocffi asks Windows for


def add_deckwright(packages: Path) -> None:
    """Unlike pip, uv picks the packages that Windows needs while it runs on another system."""
    install = [sys.executable, "-m", "uv", "pip", "install", "--quiet", "--link-mode", "copy"]
    windows = ["--python-platform", "x86_64-pc-windows-msvc", "--python-version", PYTHON]
    with tempfile.TemporaryDirectory() as wheels:
        subprocess.run(
            [sys.executable, "-m", "uv", "build", "-q", "--wheel", "-o", wheels, REPOSITORY], check=True
        )
        what = ["--only-binary", ":all:", "--constraint", VERSIONS, *Path(wheels).glob("*.whl")]
        subprocess.run([*install, *windows, "--target", packages, *what], check=True)
    for scripts in ("bin", "Scripts"):
        shutil.rmtree(packages / scripts, ignore_errors=True)
    for record in packages.glob("*.dist-info/direct_url.json"):  # which names a folder of this computer
        record.unlink()
    shutil.copy(HERE / "launch.py", packages / "deckwright_launch.py")


def add_licences(records: list[dict[str, str]], packages: Path, folder: Path) -> None:
    lines = [(HERE / "licences.txt").read_text(encoding="utf-8")]
    for record in records:
        info = Path(record["extracted_package_dir"], "info")
        home = json.loads((info / "about.json").read_bytes()).get("home", "")
        lines.append(f"{record['name']} {record['version']}: {record['license']}  {home}")
        if (info / "licenses").is_dir():
            shutil.copytree(info / "licenses", folder / record["name"])
    for info in sorted(packages.glob("*.dist-info")):
        name, version = info.stem.rsplit("-", 1)
        lines.append(f"{name} {version}")
        texts = [
            it for it in info.rglob("*") if it.is_file() and it.name.lower().startswith(("licen", "copying"))
        ]
        for text in texts or [info / "METADATA"]:
            copy = folder / name / text.relative_to(info).as_posix().removeprefix("licenses/")
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(text, copy)
    (folder / "Contents.txt").write_text("\n".join(lines) + "\n", encoding="utf-8")


def launcher(function: str) -> bytes:
    """As pip makes them: a small program, the Python to start, and a zip with the code to run."""
    with zipfile.ZipFile(code := io.BytesIO(), "w") as archive:
        archive.writestr("__main__.py", f"import deckwright_launch\ndeckwright_launch.{function}()\n")
    program = importlib.resources.files("distlib").joinpath("t64.exe").read_bytes()
    return program + b"#!<launcher_dir>\\python\\python.exe -I -X utf8\n" + code.getvalue()


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    make_zip(Path(sys.argv[1]).resolve())
    print(f"Wrote {sys.argv[1]}")
