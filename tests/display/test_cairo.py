"""Homebrew's cairo is found on Apple silicon."""

from ctypes.macholib.dyld import dyld_find  # what `ctypes.util.find_library` calls on macOS

import pytest

from deckwright.display import cairo


def test_macos_looks_in_homebrews_folder_after_those_that_the_user_gave(tmp_path, monkeypatch):
    own, homebrew = tmp_path / "own", tmp_path / "opt/homebrew/lib"
    for folder in (own, homebrew):
        folder.mkdir(parents=True)
    (homebrew / "libcairo.dylib").touch()
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("DYLD_FALLBACK_LIBRARY_PATH", "own")
    with pytest.raises(ValueError, match="could not be found"):
        dyld_find("libcairo.dylib")
    cairo.look_in(folder.lstrip("/") for folder in cairo.MAC_FOLDERS)
    assert (tmp_path / dyld_find("libcairo.dylib")).parent == homebrew
    (own / "libcairo.dylib").touch()
    assert (tmp_path / dyld_find("libcairo.dylib")).parent == own
