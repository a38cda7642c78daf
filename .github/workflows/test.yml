name: Test

on: [push, pull_request]

permissions:
  contents: read

jobs:
  # Debian, because Ubuntu has its browsers only as snaps.
  linux:
    runs-on: ubuntu-latest
    container: python:${{ matrix.python }}-bookworm
    strategy:
      fail-fast: false
      matrix:
        python: ["3.11", "3.14"]
    steps:
      - uses: actions/checkout@v4
      - run: .ci/run
      - run: make wheels

  macos:
    runs-on: ${{ matrix.machine }}
    strategy:
      fail-fast: false
      matrix:
        machine: [macos-latest, macos-15-intel]
    env:
      YES: "1"
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.13"
      - run: make
      - run: make test

  windows:
    runs-on: windows-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - uses: mamba-org/setup-micromamba@v2
      - run: pip install --constraint packaging/tested-versions.txt ".[dev]"
      - run: python packaging/windows/make_zip.py dist/Deckwright-windows.zip
      - run: pytest packaging/windows
      - uses: actions/upload-artifact@v4
        with:
          name: Deckwright-windows
          path: dist/Deckwright-windows.zip
