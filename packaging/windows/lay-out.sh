#!/usr/bin/env bash
# Gathers all that a user gets in one folder, which runs wherever it is put.
# Usage: lay-out.sh CACHE BUILD FOLDER
set -euo pipefail

here=$(cd "$(dirname "$0")" && pwd)
project=${here%/packaging/windows}
cache=$1 build=$2 folder=$3
prefix=$cache/prefix
host=x86_64-w64-mingw32
library_folders=("$prefix/bin" "/usr/$host/lib" "$(dirname "$("$host-gcc-posix" -print-libgcc-file-name)")")

# A program or library, with all that it loads but for Windows' own.
add_binary() {
  local needed place
  # Wine maps only what is aligned to pages, and reads the rest whole.
  "$host-objcopy" --strip-all --file-alignment=4096 "$1" "$folder/bin/${1##*/}"
  for needed in $("$host-objdump" -p "$1" | sed -n 's/^\tDLL Name: //p'); do
    for place in "${library_folders[@]}"; do
      [[ -e $folder/bin/$needed || ! -e $place/$needed ]] || add_binary "$place/$needed"
    done
    if [[ $needed =~ ^z?lib && ! -e $folder/bin/$needed ]]; then
      echo "${1##*/} needs $needed, which was not found" >&2
      exit 1
    fi
  done
}

add_translations() {
  local language messages
  while read -r language; do
    messages=$language/LC_MESSAGES
    install -D -m 644 -t "$folder/share/roomsort/library-locale/$messages" \
      "$prefix/share/locale/$messages"/{glib20,gtk40,libadwaita}.mo
    mkdir -p "$folder/share/locale/$messages"
    msgfmt -o "$folder/share/locale/$messages/roomsort.mo" "$project/po/$language.po"
  done < <(grep '^[a-z]' "$project/po/LINGUAS")
}

add_zones() {
  mkdir "$folder/share/zoneinfo"
  tar -C /usr/share/zoneinfo -c --dereference --hard-dereference \
    --exclude=./{posix,right,localtime,posixrules,'leap*',tzdata.zi} . |
    tar -C "$folder/share/zoneinfo" -x
}

add_licences() {
  local package
  cp "$project/LICENSE" "$folder/LICENSE.txt"
  cp -r "$cache/licences" "$here/libraries.txt" "$folder/share/doc"
  # What comes ready-made from Debian: the compiler's runtime, zlib, zone rules and the installer.
  for package in gcc-mingw-w64-base mingw-w64-common libz-mingw-w64 tzdata nsis-common; do
    install -D -m 644 "/usr/share/doc/$package/copyright" "$folder/share/doc/licences/$package/copyright"
  done
  # Debian's files refer to these.
  cp -rL /usr/share/common-licenses "$folder/share/doc/licences"
}

rm -rf "$folder"
mkdir -p "$folder"/{bin,share/{doc,glib-2.0/schemas}}
add_binary "$build/app/roomsort.exe"
add_binary "$build/app/roomsort-cli.exe"
glib-compile-schemas --targetdir "$folder/share/glib-2.0/schemas" "$prefix/share/glib-2.0/schemas"
"$here/icons.sh" "$folder/share/icons/Adwaita"
/usr/bin/python3 "$project/data/manual/make-pages.py" "$project" "$folder/share/doc/roomsort/html"
add_translations
add_zones
add_licences
