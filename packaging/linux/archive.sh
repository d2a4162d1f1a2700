#!/usr/bin/env bash
# The part of ./dev that makes the archive for any Linux, and tries it on other systems.
# shellcheck disable=SC2154 # root and builds belong to ./dev
# shellcheck disable=SC2034 # and it reads these lists

archive_packages=(
  xz-utils dpkg-dev fonts-dejavu-core shared-mime-info dconf-gsettings-backend libgtk-4-common
)
archive_test_packages=(debootstrap debian-archive-keyring bubblewrap python3-pil desktop-file-utils)

declare -A archive_test_systems=([11]=bullseye [13]=trixie)

build_archive() {
  local folder=$builds/linux
  build run && rm -rf "$folder/installed" "$folder"/roomsort-* &&
    meson install -C "$builds/run" --no-rebuild --quiet --strip --destdir "$folder/installed" >&2 &&
    "$root/packaging/linux/make-archive" "$folder/installed/usr/local" "$folder" &&
    rm -rf "$folder/installed"
}

package_linux() {
  need_packages "${build_packages[@]}" "${archive_packages[@]}"
  build_archive || die "the archive could not be made"
}

stage_linux() {
  local number as_root=() trees=() mirror pictures=$builds/linux/screenshots
  ((EUID == 0)) || as_root=(sudo)
  # shellcheck disable=SC2016 # for apt
  mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sed -n 1p)
  build_archive >&2 || return
  for number in "${!archive_test_systems[@]}"; do
    trees+=("$builds/trees/debian-$number")
    [[ -d ${trees[-1]} ]] || "${as_root[@]}" "$root/packaging/linux/make-tree" \
      "${archive_test_systems[$number]}" "${trees[-1]}" "$mirror" >&2 || return
  done
  rm -rf "$pictures" && mkdir "$pictures" &&
    "${as_root[@]}" unshare --mount "$root/tests/installed/test-archive" \
      "$builds"/linux/roomsort-*.tar.xz "$pictures" "${trees[@]}" | tee "$builds/linux.tap"
}
