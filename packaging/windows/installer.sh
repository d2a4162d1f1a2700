#!/usr/bin/env bash
# Makes the installer of a folder that lay-out.sh filled.
# Usage: installer.sh FOLDER VERSION ICON INSTALLER
set -euo pipefail

removals=$(mktemp)
trap 'rm -f "$removals"' EXIT
# Each file by name, so that uninstalling takes nothing that the user put there.
# shellcheck disable=SC2016 # this is the installer's own variable
find "$1" -mindepth 1 -depth \( -type d -printf RMDir -o -printf Delete \) -printf ' "$INSTDIR/%P"\n' |
  tr / \\\\ >"$removals"
LC_ALL=C.UTF-8 makensis -V2 -WX -INPUTCHARSET UTF8 "-DFOLDER=$(realpath "$1")" "-DVERSION=$2" \
  "-DICON=$(realpath "$3")" "-DINSTALLER=$(realpath "$4")" "-DREMOVALS=$removals" \
  "-DKIB=$(du -sk --apparent-size "$1" | cut -f 1)" "$(dirname "$0")/installer.nsi"
