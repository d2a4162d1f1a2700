#!/usr/bin/env bash
# Makes the installer of a folder that lay-out.sh filled.
# Usage: installer.sh FOLDER VERSION INSTALLER
set -euo pipefail

here=$(cd "$(dirname "$0")" && pwd)
drawing=$here/../../data/icons/org.roomsort.Roomsort.svg
parts=$(mktemp -d)
trap 'rm -rf "$parts"' EXIT

"$here/program-icon.sh" "$drawing" "$parts/icon.ico"
# The picture beside the first and last pages, at twice its size for sharp screens.
rsvg-convert --page-width 328 --page-height 628 --left 52 --top 80 -w 224 -h 224 -b '#dcebfb' \
  -o "$parts/side.png" "$drawing"
/usr/bin/python3 -c 'import sys, PIL.Image as I; I.open(sys.argv[1]).convert("RGB").save(sys.argv[2])' \
  "$parts"/side.{png,bmp}

# Each file by name, so that uninstalling takes nothing that the user put there.
# shellcheck disable=SC2016 # this is the installer's own variable
find "$1" -mindepth 1 -depth \( -type d -printf RMDir -o -printf Delete \) -printf ' "$INSTDIR/%P"\n' |
  tr / \\\\ >"$parts/removals.nsh"

LC_ALL=C.UTF-8 makensis -V2 -WX -INPUTCHARSET UTF8 "-DFOLDER=$(realpath "$1")" "-DVERSION=$2" \
  "-DINSTALLER=$(realpath "$3")" "-DPARTS=$parts" "-DKIB=$(du -sk --apparent-size "$1" | cut -f 1)" \
  "$here/installer.nsi"
