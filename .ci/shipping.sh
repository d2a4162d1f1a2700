#!/usr/bin/env bash
# The part of ./dev that builds the packages, and tries each way of installing Roomsort.
# shellcheck disable=SC2154 # root, builds and notes belong to ./dev

debian_names=(roomsort libroomsort0 libroomsort-dev)

# In a copy, since Debian's tools write both into the tree and beside it.
build_debs() {
  local folder=$builds/package
  rm -rf "$folder" && mkdir -p "$folder/source" &&
    tar -C "$root" -c --exclude='./build*' --exclude=.git . | tar -C "$folder/source" -x &&
    (umask 022 && cd "$folder/source" && dpkg-buildpackage --build=binary --no-sign >&2) &&
    rm -rf "$folder/source" &&
    lintian --allow-root --display-info --fail-on error,warning "$folder"/*.changes >&2
}

# try_installed STAGE PREFIX [ROOT]
try_installed() {
  "$root/tests/installed/test-installed" "$@" | tee "$builds/$1.tap"
}

stage_package() {
  local deb unpacked=$builds/package/unpacked
  build_debs || return
  for deb in "$builds"/package/*.deb; do
    dpkg-deb --extract "$deb" "$unpacked" || return
  done
  try_installed package /usr "$unpacked"
}

stage_system() {
  local status=0 debs=("$builds"/package/*.deb)
  [[ -f ${debs[0]} ]] || { echo "dev: first run ./dev package" >&2 && return 1; }
  # Small container images tell dpkg to leave out manuals and translations.
  apt_get install --reinstall --allow-downgrades -o 'Dpkg::Options::=--path-include=/usr/share/*' \
    "${debs[@]}" && try_installed system /usr || status=$?
  apt_get purge "${debian_names[@]}" || status=$?
  return $status
}

# A made-up language, to show that translations are found whichever real ones there are.
add_test_language() {
  meson compile -C "$1/build" roomsort-pot >&2 &&
    msginit --no-translator --locale=en.UTF-8 --input="$1/po/roomsort.pot" --output=- |
    msgfilter --keep-header --output-file="$1/po/eo.po" sed 's/ / ~ /' &&
    echo eo >>"$1/po/LINGUAS" &&
    meson setup --reconfigure "$1/build" "$1" >/dev/null
}

stage_prefix() {
  local clone=$builds/prefix/clone prefix="$builds/prefix/any folder"
  if [[ ! -e $root/.git ]]; then
    notes+=("The prefix stage was NOT run: this is not a Git checkout.")
    return
  fi
  # Not optimised, to be quick.
  rm -rf "$builds/prefix" && git clone -q "file://$root" "$clone" &&
    meson setup --prefix "$prefix" -Doptimization=0 -Dtests=false -Dbench=false \
      "$clone/build" "$clone" >&2 &&
    add_test_language "$clone" &&
    meson install -C "$clone/build" --quiet >&2 &&
    rm -rf "$clone/build" &&
    "$clone/tests/installed/test-installed" prefix "$prefix" | tee "$builds/prefix.tap"
}
