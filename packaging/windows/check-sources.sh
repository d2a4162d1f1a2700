#!/usr/bin/env bash
# Checks the code as Windows will see it, with this system's headers in place of cross-built ones.
# Usage: check-sources.sh compile|tidy BUILD FILE…, where BUILD has the generated headers.
set -euo pipefail

project=$(cd "$(dirname "$0")/../.." && pwd)
host=x86_64-w64-mingw32
headers=$(mktemp -d)
trap 'rm -rf "$headers"' EXIT

# These stand among the C library's own headers, which must stay out of sight.
for name in csv.h expat.h expat_external.h isa-l libical lz4.h unicode xxhash.h; do
  ln -s "/usr/include/$name" "$headers"
done

# Of all their headers, only this one differs on Windows.
sed -E '/GLIB_HAVE_ALLOCA_H|GLIB_USING_SYSTEM_PRINTF|define G_HAVE_GNUC_VISIBILITY/d
  s/^#define G_OS_UNIX/#define G_OS_WIN32\n#define G_PLATFORM_WIN32/
  s/^(typedef (un)?signed long) /\1 long /
  s/(val##U?L)/\1L/
  s/"l([iu]?)"/"ll\1"/
  s/(GLIB_SIZEOF_LONG +)8/\14/
  s/(SIZE\s+G_M(AX|IN)U?)LONG/\1INT64/
  s/\((gu?)long\) \(/(\1int64) (/
  s/typedef int GPid/typedef void *GPid/
  /G_DIR_SEPARATOR/s,/,\\\\,' \
  "$(pkg-config --variable=libdir glib-2.0)/glib-2.0/include/glibconfig.h" >"$headers/glibconfig.h"

cat >"$headers/libintl.h" <<'END'
#include <wchar.h>
char *gettext(const char *) __attribute__((format_arg(1)));
char *dgettext(const char *, const char *) __attribute__((format_arg(2)));
char *ngettext(const char *, const char *, unsigned long)
    __attribute__((format_arg(1), format_arg(2)));
char *textdomain(const char *);
char *bindtextdomain(const char *, const char *);
wchar_t *wbindtextdomain(const char *, const wchar_t *);
char *bind_textdomain_codeset(const char *, const char *);
END
echo 'typedef void *iconv_t;' >"$headers/iconv.h"

mapfile -t libraries < <(pkg-config --cflags-only-I libadwaita-1 json-glib-1.0 libxml-2.0 |
  tr ' ' '\n' | grep . | grep -vxF -- "-I/usr/include/$(gcc -dumpmachine)")
mapfile -t warnings < <(grep -oP "^ +'\K-W[^']+" "$project/meson.build")
flags=(
  -std=gnu11 -Wall -Wextra "${warnings[@]}" -Werror
  -isystem "$headers" "${libraries[@]/#-I/-isystem}" "-I$project"/{core,ui,lib,tests} "-I$2/core"
  -D_GNU_SOURCE -D{RS_{APP_ID,VERSION,PREFIX,LOCALE_DIR,LOCALE_PATH,MANUAL},GETTEXT_PACKAGE}'="any"'
)

if [[ $1 == tidy ]]; then
  printf '%s\0' "${@:3}" |
    xargs -0 -P "$(nproc)" -I {} clang-tidy --quiet {} -- "--target=$host" "${flags[@]}" 2>&1 |
    sed '/^[0-9]* warnings\? generated\.$/d'
else
  printf '%s\0' "${@:3}" |
    xargs -0 -P "$(nproc)" -n 16 "$host-gcc-posix" -fsyntax-only "${flags[@]}"
fi
