#!/usr/bin/env bash
# Draws every icon of the window as PNG, since the Windows build has nothing that reads SVG.
# Usage: icons.sh FOLDER. It becomes the icon theme that GTK looks in first.
set -euo pipefail

project=$(cd "$(dirname "$0")/../.." && pwd)
theme=$1
small_sizes=(16 32 48)
large_sizes=(24 64 128 256)
drawings=$(mktemp -d)
trap 'rm -rf "$drawings"' EXIT

for library in libgtk-4.so.1 libadwaita-1.so.0; do
  library=$(pkg-config --variable=libdir gtk4)/$library
  for icon in $(gresource list "$library" | grep '/icons/.*-symbolic\.svg$' |
    grep -vE '/(audio|gesture|media)-'); do
    gresource extract "$library" "$icon" >"$drawings/${icon##*/}"
  done
done
cp "$project"/data/icons/{,actions/}*-symbolic.svg "$drawings"

# draw SIZE DRAWING…
draw() {
  mkdir -p "$theme/$1"
  printf '%s\0' "${@:2}" |
    xargs -0 -P "$(nproc)" -I {} gtk4-encode-symbolic-svg --output "$theme/$1" {} "$1x$1"
}

# Only those that the window itself names are ever shown large.
mapfile -t named < <(grep -rhoE '[a-z][a-z0-9-]*-symbolic' "$project/ui" | sort -u |
  sed 's/$/.svg/' | grep -Fxf <(ls "$drawings"))
for size in "${small_sizes[@]}"; do
  draw "$size" "$drawings"/*
done
for size in "${large_sizes[@]}"; do
  draw "$size" "${named[@]/#/$drawings/}"
done

sizes=("${small_sizes[@]}" "${large_sizes[@]}")
printf '%s\n' '[Icon Theme]' Name=Roomsort "Directories=$(IFS=, && echo "${sizes[*]}")" \
  >"$theme/index.theme"
for size in "${sizes[@]}"; do
  rsvg-convert -w "$size" -h "$size" -o "$theme/$size/org.roomsort.Roomsort.png" \
    "$project/data/icons/org.roomsort.Roomsort.svg"
  printf '%s\n' "[$size]" "Size=$size" Type=Fixed >>"$theme/index.theme"
done
