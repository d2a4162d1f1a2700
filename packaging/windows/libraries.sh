#!/usr/bin/env bash
# Cross-builds the libraries in libraries.txt from Debian's sources, each once.
# Usage: libraries.sh CACHE. They are installed in CACHE/prefix, their licences in CACHE/licences.
set -euo pipefail

here=$(cd "$(dirname "$0")" && pwd)
mkdir -p "$1"
cache=$(realpath "$1")
prefix=$cache/prefix
host=x86_64-w64-mingw32
cc=$host-gcc-posix
cxx=$host-g++-posix
jobs=${JOBS:-$(nproc)}

# Fetching

# With lists of its own, so that the system's settings stay as they are.
apt_sources() {
  "$1" -o "Dir::Etc::sourcelist=$cache/apt/sources.list" -o Dir::Etc::sourceparts=- \
    -o "Dir::State::lists=$cache/apt/lists" -o "Dir::Cache=$cache/apt" -o APT::Sandbox::User=root \
    "${@:2}"
}

# The mirror that this system uses for a suite.
find_mirror() {
  # shellcheck disable=SC2016 # these are apt's own fields
  apt-get indextargets --format '$(CODENAME) $(REPO_URI)' 'Origin: Debian' |
    awk -v suite="$1" '$1 == suite && !found++ { print $2 }'
}

update_lists() {
  [[ ! ${has_lists-} ]] || return 0
  local own main security
  own=$(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release)
  main=$(find_mirror "$own") security=$(find_mirror "$own-security")
  mkdir -p "$cache/apt/lists/partial"
  {
    printf "deb-src $main %s main\n" bookworm trixie
    [[ ! $security ]] || echo "deb-src $security bookworm-security main"
  } >"$cache/apt/sources.list"
  apt_sources apt-get -qq update
  has_lists=1
}

# unpack NAME VERSION SHA256: that release, with Debian's latest patches to it.
unpack() {
  local download=$cache/download/$1 revision
  update_lists
  revision=$(apt_sources apt-cache showsrc --only-source "$1" |
    awk -v start="$2-" '$1 == "Version:" && index($2, start) == 1 { print $2 }' | sort -V | tail -n 1)
  [[ $revision ]] || { echo "Debian no longer has $1 $2" >&2 && return 1; }
  rm -rf "$download" "$cache/source/$1"
  mkdir -p "$download" "$cache/source"
  (cd "$download" && apt_sources apt-get -qq source --download-only --only-source "$1=$revision")
  echo "$3  $(find "$download" -name "*.orig.tar.*" ! -name "*.asc")" | sha256sum --check --quiet
  dpkg-source --no-check -x "$download"/*.dsc "$cache/source/$1"
}

# Ways to build

write_cross_file() {
  cat >"$cache/cross.ini" <<END
[binaries]
c = '$cc'
cpp = '$cxx'
ar = '$host-gcc-ar-posix'
strip = '$host-strip'
windres = '$host-windres'
pkgconfig = 'pkg-config'
glib-compile-resources = 'glib-compile-resources'
glib-compile-schemas = 'glib-compile-schemas'
[properties]
pkg_config_libdir = '$prefix/lib/pkgconfig'
needs_exe_wrapper = true
[built-in options]
c_args = ['-isystem', '$prefix/include']
cpp_args = ['-isystem', '$prefix/include']
c_link_args = ['-L$prefix/lib', '-fstack-protector']
cpp_link_args = ['-L$prefix/lib', '-fstack-protector']
[host_machine]
system = 'windows'
cpu_family = 'x86_64'
cpu = 'x86_64'
endian = 'little'
END
}

with_meson() {
  meson setup _build --cross-file "$cache/cross.ini" --prefix "$prefix" --libdir lib \
    --wrap-mode=nodownload "-Doptimization=$level" -Ddebug=false "$@"
  ninja -C _build -j "$jobs"
  meson install -C _build --no-rebuild
}

# These releases ask for more than Debian 12's, and do not need it.
allow_old_meson() {
  sed -i "s/\(meson_version *: *\)'[^']*'/\1'>= 1.0'/" meson.build
}

with_cmake() {
  cmake -S . -B _build -G Ninja -DCMAKE_SYSTEM_NAME=Windows -DCMAKE_SYSTEM_PROCESSOR=x86_64 \
    "-DCMAKE_C_COMPILER=$cc" "-DCMAKE_CXX_COMPILER=$cxx" "-DCMAKE_RC_COMPILER=$host-windres" \
    "-DCMAKE_INSTALL_PREFIX=$prefix" -DCMAKE_INSTALL_LIBDIR:STRING=lib \
    "-DCMAKE_FIND_ROOT_PATH=$prefix;/usr/$host" \
    -DCMAKE_FIND_ROOT_PATH_MODE_{LIBRARY,INCLUDE,PACKAGE}=ONLY -DCMAKE_BUILD_TYPE=None \
    "-DCMAKE_C_FLAGS=-O$level" -DBUILD_SHARED_LIBS=ON "$@"
  ninja -C _build -j "$jobs" install
}

run_configure() {
  PKG_CONFIG_LIBDIR=$prefix/lib/pkgconfig ./configure "--host=$host" "--prefix=$prefix" \
    "--build=$(gcc -dumpmachine)" --disable-static --enable-shared --disable-dependency-tracking \
    --disable-maintainer-mode "CC=$cc" "CXX=$cxx" "CFLAGS=-O$level" "CPPFLAGS=-I$prefix/include" \
    "LDFLAGS=-L$prefix/lib" "$@"
}

# Debian's patches make the generated files look old, and they need not be made again.
make_in() {
  local folder
  for folder; do
    make -C "$folder" -j "$jobs" {ACLOCAL,AUTOCONF,AUTOMAKE,AUTOHEADER}=:
    make -C "$folder" {ACLOCAL,AUTOCONF,AUTOMAKE,AUTOHEADER}=: install
  done
}

# describe MODULE LIBRARY [CFLAGS]: for those that install no pkg-config file.
describe() {
  printf '%s\n' "Name: $1" "Description: $1" "Version: ${version%%+*}" \
    "Cflags: -I$prefix/include ${3-}" "Libs: -L$prefix/lib $2" >"$prefix/lib/pkgconfig/$1.pc"
}

# as_archive NAME ARGUMENT…: a few source files, as a static library.
as_archive() {
  "$cc" "-O$level" -c "${@:2}"
  "$host-ar" rcs "$prefix/lib/lib$1.a" ./*.o
}

# The libraries

# ICU's own build needs a native ICU first. Linked statically, it crashes in std::call_once.
build_icu() {
  cd source
  printf '%s\n' '.section .rdata,"dr"' '.balign 16' ".globl icudt${version%%.*}_dat" \
    "icudt${version%%.*}_dat: .incbin \"data/in/icudt${version%%.*}l.dat\"" >data.s
  local part
  for part in common i18n; do
    (cd $part && printf '%s\n' ./*.cpp | xargs -P "$jobs" -n 8 "$cxx" "-O$level" -std=gnu++17 -c \
      -I. -I../common -DU_STATIC_IMPLEMENTATION "-DU_${part^^}_IMPLEMENTATION" \
      -DUCONFIG_NO_{TRANSLITERATION,REGULAR_EXPRESSIONS,IDNA,SERVICE}=1)
  done
  "$cxx" -shared -o "$prefix/bin/libicu.dll" common/*.o i18n/*.o data.s \
    "-Wl,--export-all-symbols,--out-implib,$prefix/lib/libicu.dll.a"
  cp -r common/unicode i18n/unicode "$prefix/include"
  describe icu-uc -licu -DU_STATIC_IMPLEMENTATION
  describe icu-i18n -licu -DU_STATIC_IMPLEMENTATION
}

build() {
  case $name in
  libffi)
    [[ -x configure ]] || autoreconf -fi
    run_configure --disable-docs --disable-multi-os-directory
    make_in .
    ;;
  pcre2) with_cmake -DPCRE2_BUILD_{PCRE2GREP,TESTS}=OFF -DBUILD_STATIC_LIBS=OFF -DPCRE2_SUPPORT_JIT=ON ;;
  gettext)
    cd gettext-runtime
    run_configure --disable-{java,csharp,libasprintf} --enable-threads=windows
    make_in intl
    ;;
  glib2.0)
    version=1.2.13 describe zlib -lz
    # Each program would start by reading all file types from the registry, on a thread of its own.
    sed -i '/gio_win32_appinfo_init (FALSE);/d' gio/giomodule.c
    # With no console, it may warn of that while printing another warning, which is fatal.
    sed -i 's/else if (GetLastError () != ERROR_INVALID_HANDLE)/else if (FALSE)/' glib/gcharset.c
    with_meson -Dtests=false -Dglib_debug=disabled -Dman=false
    ;;
  libpng1.6)
    with_cmake -DPNG_{STATIC,TESTS,EXECUTABLES}=OFF
    describe libpng -lpng16
    describe libpng16 -lpng16
    ;;
  pixman)
    allow_old_meson
    with_meson -D{tests,demos,gtk,libpng,openmp}=disabled
    ;;
  cairo)
    run_configure --disable-{xlib,xcb,ft,fc,trace} --enable-{win32,gobject} LIBS=-lssp \
      ax_cv_c_float_words_bigendian=no lt_cv_deplibs_check_method=pass_all
    make_in src util/cairo-gobject util/cairo-script
    ;;
  harfbuzz)
    with_meson -D{tests,docs,introspection,icu,cairo,freetype,gobject}=disabled \
      -D{gdi,directwrite}=enabled
    ;;
  fribidi) with_meson -Ddocs=false ;;
  pango1.0)
    # It crashes on a system font that DirectWrite cannot describe.
    sed -i 's/if (\(!pango_font_description_get_family (description)\))/if (!description || \1)/' \
      pango/pangowin32-fontmap.c
    with_meson -D{introspection,fontconfig,freetype,xft,libthai}=disabled
    ;;
  libjpeg-turbo) with_cmake -D{WITH_SIMD,ENABLE_STATIC,WITH_TURBOJPEG}=OFF ;;
  tiff) with_cmake -Dtiff-{tools,tests,contrib,docs}=OFF -D{cxx,jpeg,old-jpeg}=OFF ;;
  gdk-pixbuf)
    with_meson -Dintrospection=disabled -D{man,tests,installed_tests}=false \
      -Dbuiltin_loaders=png,jpeg -Drelocatable=true
    ;;
  graphene) with_meson -Dintrospection=disabled -D{tests,installed_tests}=false ;;
  libepoxy) with_meson -Dtests=false -D{egl,glx}=no -Dx11=false ;;
  gtk4)
    # Windows does not read a URI's escapes as UTF-8, so Save would start in another folder.
    sed -i 's/uri = g_file_get_uri (file)/uri = g_file_get_parse_name (file)/' \
      gtk/gtkfilechoosernativewin32.c
    # It centres a dialog as if that had no size.
    sed -i 's/_gdk_win32_adjust_client_rect (window, \(&window_rect\))/GetWindowRect (GDK_SURFACE_HWND (window), \1)/' \
      gdk/win32/gdksurface-win32.c
    with_meson -D{introspection,media-gstreamer,media-ffmpeg,vulkan,print-cups}=disabled \
      -D{demos,build-examples,build-tests}=false
    ;;
  libadwaita-1) with_meson -Dintrospection=disabled -D{vapi,tests,examples}=false ;;
  expat)
    cd expat
    sed -i 's/^#cmakedefine XML_DTD$/& 1/' expat_config.h.cmake
    with_cmake -DEXPAT_BUILD_{TOOLS,EXAMPLES,TESTS,DOCS}=OFF
    ;;
  lz4)
    as_archive lz4 lib/lz4.c
    cp lib/lz4.h "$prefix/include"
    describe liblz4 -llz4
    ;;
  xxhash)
    as_archive xxhash xxhash.c
    cp xxhash.h "$prefix/include"
    describe libxxhash -lxxhash
    ;;
  libisal)
    make -f Makefile.unx -j "$jobs" arch=mingw units=igzip "CC=$cc" AS=nasm DEBUG= lib
    cp bin/isa-l.a "$prefix/lib/libisal.a"
    install -D -m 644 -t "$prefix/include/isa-l" include/{crc,igzip_lib}.h
    describe libisal -lisal
    ;;
  libcsv)
    # A DLL, since its licence lets the user replace it.
    "$cc" "-O$level" -I. -shared -o "$prefix/bin/libcsv.dll" libcsv.c \
      "-Wl,--out-implib,$prefix/lib/libcsv.dll.a"
    cp csv.h "$prefix/include"
    ;;
  json-glib)
    allow_old_meson
    with_meson -D{introspection,documentation}=disabled -D{tests,installed_tests}=false
    ;;
  libxml2) with_cmake -DLIBXML2_WITH_{ICONV,ICU,LZMA,PYTHON,PROGRAMS,TESTS,HTTP,FTP,MODULES}=OFF ;;
  libgsf)
    [[ -x configure ]] || autoreconf -fi
    run_configure --without-{bz2,gdk-pixbuf} --disable-introspection
    make_in gsf
    cp libgsf-1.pc "$prefix/lib/pkgconfig"
    ;;
  libxlsxwriter)
    as_archive xlsxwriter -Iinclude -I. -DNOCRYPT -DNOUNCRYPT src/*.c \
      third_party/{minizip/{ioapi,iowin32,zip},tmpfileplus/tmpfileplus,md5/md5}.c
    cp -r include/* "$prefix/include"
    describe xlsxwriter '-lxlsxwriter -lz'
    ;;
  libical3)
    with_cmake -D{ICAL_GLIB,WITH_CXX_BINDINGS,ICAL_BUILD_DOCS,LIBICAL_BUILD_TESTING}=OFF \
      -D{SHARED_ONLY,USE_BUILTIN_TZDATA,CMAKE_DISABLE_FIND_PACKAGE_ICU}=ON
    ;;
  *) "build_$name" ;;
  esac
}

# Debian's file gets another name, since to Windows "copyright" and "Copyright" are one.
keep_licences() {
  install -D -m 644 debian/copyright "$cache/licences/$name/debian-copyright"
  find . -maxdepth 1 -type f \( -iname 'copying*' -o -iname 'licen[cs]e*' -o -iname copyright \) \
    -exec cp -t "$cache/licences/$name" {} +
}

unset DISPLAY
mkdir -p "$prefix"/{bin,include,lib/pkgconfig} "$cache/logs"
write_cross_file
while read -r -u 3 name version level checksum; do
  [[ $name && $name != '#'* && ! -e $cache/logs/$name-$checksum.done ]] || continue
  echo "Building $name $version for Windows" >&2
  # In the background, since `set -e` does not hold inside a condition.
  (unpack "$name" "$version" "$checksum" && cd "$cache/source/$name" && keep_licences || exit
    build) </dev/null &>"$cache/logs/$name.log" &
  wait $! || { tail -n 30 "$cache/logs/$name.log" >&2 && exit 1; }
  rm -rf "$cache"/{source,download}/"$name"
  touch "$cache/logs/$name-$checksum.done"
done 3<"$here/libraries.txt"
