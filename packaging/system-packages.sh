#!/usr/bin/env bash
# Gets what pip cannot, or offers to. The Makefile calls it.
# Usage: system-packages.sh python PYTHON | build | test | wine
# It asks first, unless it runs as root or YES=1 is set.
set -euo pipefail

missing=()

# need APT DNF BREW TEST...: the names of a package, or - where there is none, and a command that finds it.
need() {
  local name
  case "$manager" in dnf) name=$2 ;; brew) name=$3 ;; *) name=$1 ;; esac
  shift 3
  if [ "$name" != - ] && ! "$@" >/dev/null 2>&1; then missing+=("$name"); fi
}

agreed() {
  [ "${YES:-}" = 1 ] || [ "$(id -u)" = 0 ] || { [ -t 0 ] && read -r -p "Run \`$1\` now? [y/N] " answer && [[ $answer = [yY]* ]]; }
}

install_missing() {
  [ ${#missing[@]} -gt 0 ] || return 0
  local sudo="" command
  [ "$(id -u)" = 0 ] || sudo="sudo "
  case "$manager" in
    apt-get) command="${sudo}apt-get update -qq; ${sudo}env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends" ;;
    dnf) command="${sudo}dnf install -y" ;;
    brew) command="brew install" ;;
    *) echo "Please install what Debian calls: ${missing[*]}. On a Mac, first get Homebrew from https://brew.sh" >&2; return 1 ;;
  esac
  command="$command ${missing[*]}"
  echo "Missing: ${missing[*]}" >&2
  agreed "$command" || { echo "To install it, run: $command" >&2; return 1; }
  sh -c "$command"
}

need_cairo() {
  need libcairo2 cairo cairo .venv/bin/python -c "import deckwright.display.cairo"
}

# Debian has no driver for Firefox.
get_geckodriver() {
  if command -v geckodriver >/dev/null || [ -x .venv/bin/geckodriver ]; then return 0; fi
  command -v micromamba >/dev/null || return 1
  micromamba create -y -q -p "$PWD/.venv/geckodriver" -c conda-forge geckodriver &&
    ln -s ../geckodriver/bin/geckodriver .venv/bin/geckodriver
}

manager=""
for name in brew dnf apt-get; do
  if command -v "$name" >/dev/null; then manager=$name; fi
done

case "$1" in
  python)
    if ! "$2" -c "import sys; sys.exit(sys.version_info < (3, 11))"; then
      echo "Deckwright needs Python 3.11 or later. Get it from https://www.python.org, and name it: make PYTHON=python3.13" >&2
      exit 1
    fi
    need python3-venv - - "$2" -c "import ensurepip"
    install_missing
    ;;
  build)
    need_cairo
    install_missing
    ;;
  test)
    need_cairo
    install_missing
    missing=()
    need chromium chromium - command -v chromium
    need chromium-driver chromedriver - command -v chromedriver
    need firefox-esr firefox - sh -c "command -v firefox-esr || command -v firefox"
    need unicode-data - - test -d /usr/share/unicode
    need fonts-dejavu-core - - test -d /usr/share/fonts/truetype/dejavu
    need poppler-utils poppler-utils poppler command -v pdftoppm
    install_missing || echo "The tests that need them will be skipped, and listed at the end." >&2
    get_geckodriver || echo "With no geckodriver, the tests in Firefox will be skipped, and listed at the end." >&2
    ;;
  wine)
    need wine wine - command -v wine
    need wine64 - - dpkg -s wine64
    need gcc-mingw-w64-x86-64-win32 mingw64-gcc - command -v x86_64-w64-mingw32-gcc
    install_missing
    ;;
esac
