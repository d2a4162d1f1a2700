#!/usr/bin/env bash
# Makes the icon that Explorer shows. Usage: program-icon.sh DRAWING.svg ICON.ico
set -euo pipefail

pictures=$(mktemp -d)
trap 'rm -rf "$pictures"' EXIT
for size in 16 24 32 48 64 256; do
  rsvg-convert -w $size -h $size -o "$pictures/$size.png" "$1"
done
icotool --create --output "$2" "$pictures"/{16,24,32,48,64}.png --raw "$pictures/256.png"
