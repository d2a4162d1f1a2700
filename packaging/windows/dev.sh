#!/usr/bin/env bash
# The part of ./dev that builds Roomsort for Windows, and tries it under Wine.
# shellcheck disable=SC2154 # root and builds belong to ./dev

windows_packages=(
  gcc-mingw-w64-x86-64-posix g++-mingw-w64-x86-64-posix libz-mingw-w64-dev
  g++ nasm make cmake autoconf automake libtool dpkg-dev xz-utils sassc
  libglib2.0-bin libgtk-4-bin librsvg2-bin icoutils python3-pil nsis zip
)
# shellcheck disable=SC2034 # for ./dev
wine_packages=(
  "${windows_packages[@]}" wine wine64 fonts-wine openbox tesseract-ocr ghostscript unzip
)

windows_scripts=$root/packaging/windows
windows_cache=${XDG_CACHE_HOME:-$HOME/.cache}/roomsort-windows
windows_output=$builds/package-windows
# The C files that Linux does not build.
windows_only='(/windows[^/]*|-windows|/tests/windows/[^/]*)\.c$'

# lint_windows FILE…: the product as Windows sees it, and clang-tidy for what only Windows builds.
# It follows tidy, which makes the generated headers.
lint_windows() {
  local file shared=() own=() status=0 check=$windows_scripts/check-sources.sh
  for file; do
    if [[ $file =~ $windows_only ]]; then
      own+=("$file")
    elif [[ ${file#"$root"/} =~ ^(app|core|lib|ui)/.*\.c$ && $file != */platform/posix*.c ]]; then
      shared+=("$file")
    fi
  done
  ((${#shared[@]} + ${#own[@]} == 0)) ||
    "$check" compile "$builds/release" "${own[@]}" "${shared[@]}" || status=1
  ((${#own[@]} == 0)) || "$check" tidy "$builds/release" "${own[@]}" || status=1
  return $status
}

# build_windows [TARGET…]
build_windows() {
  "$windows_scripts/libraries.sh" "$windows_cache" || return
  [[ -f $builds/windows/build.ninja ]] ||
    meson setup --cross-file "$windows_cache/cross.ini" --cross-file "$windows_scripts/wine.ini" \
      -Dwerror=true -Dbench=false -Dman=false "$builds/windows" "$root" >&2 || return
  ninja -C "$builds/windows" "$@" >&2
}

build_windows_packages() {
  local version name
  build_windows app/roomsort.exe app/roomsort-cli.exe || return
  version=$(meson introspect --projectinfo "$builds/windows" | grep -oP '"version": "\K[^"]+')
  name=$windows_output/roomsort-$version-windows
  rm -rf "$windows_output" &&
    "$windows_scripts/lay-out.sh" "$windows_cache" "$builds/windows" "$windows_output/Roomsort" &&
    "$windows_scripts/installer.sh" "$windows_output/Roomsort" "$version" "$name-setup.exe" >&2 &&
    (cd "$windows_output" && zip -qr "$name.zip" Roomsort) &&
    ls "$name-setup.exe" "$name.zip"
}

package_windows() {
  need_packages "${build_packages[@]}" "${windows_packages[@]}"
  build_windows_packages || die "the Windows packages could not be built"
}

under_wine() {
  "$root/tests/ui/headless" "$root/tests/windows/with-wine" "$@"
}

stage_windows() {
  local status=0
  rm -f "$builds/windows/meson-logs/testlog.json"
  build_windows_packages >&2 && build_windows && build quick app/roomsort-cli || return
  under_wine meson test -C "$builds/windows" --no-rebuild --print-errorlogs --timeout-multiplier 3 ||
    status=1
  under_wine /usr/bin/python3 -B "$root/tests/windows/test-installed.py" "$windows_output" \
    "$builds/quick/app/roomsort-cli" | tee "$builds/windows.tap" || status=1
  return $status
}
