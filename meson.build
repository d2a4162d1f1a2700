project(
  'roomsort', 'c',
  version: '0.2.0',
  license: 'MIT',
  meson_version: '>= 1.0',
  # Not -O3, at which GCC 12.2 has miscompiled a plain loop.
  default_options: ['c_std=gnu11', 'warning_level=2', 'optimization=2', 'debug=false'],
)

app_id = 'org.roomsort.Roomsort'
doc_dir = get_option('datadir') / 'doc/roomsort'
cc = meson.get_compiler('c')
is_windows = host_machine.system() == 'windows'
gnome = import('gnome')
i18n = import('i18n')

add_project_arguments(
  '-D_GNU_SOURCE',
  '-DRS_APP_ID="@0@"'.format(app_id),
  '-DRS_VERSION="@0@"'.format(meson.project_version()),
  '-DRS_PREFIX="@0@"'.format(get_option('prefix')),
  '-DRS_LOCALE_PATH="@0@"'.format(get_option('localedir')),
  '-DRS_LOCALE_DIR="@0@"'.format(get_option('prefix') / get_option('localedir')),
  '-DGETTEXT_PACKAGE="roomsort"',
  '-DG_LOG_DOMAIN="Roomsort"',
  '-DGLIB_VERSION_MIN_REQUIRED=GLIB_VERSION_2_74',
  '-DGLIB_VERSION_MAX_ALLOWED=GLIB_VERSION_2_74',
  cc.get_supported_arguments(
    '-Wno-unused-parameter',
    '-Wno-missing-field-initializers',
    '-Wformat=2',
    '-Wmissing-prototypes',
    '-Wnull-dereference',
    '-Wpointer-arith',
    '-Wshadow',
    '-Wstrict-prototypes',
    '-Wundef',
    '-Wvla',
    '-Wwrite-strings',
  ),
  language: 'c',
)

# Link-time optimisation for release builds. Unlike b_lto, this leaves ordinary code in the objects
# too, so that the many test programs still link quickly.
quick_link_args = []
if get_option('optimization') in ['2', '3', 's', 'plain'] and not get_option('debug') and cc.get_id() == 'gcc'
  add_project_arguments('-flto=auto', '-ffat-lto-objects', language: 'c')
  add_project_link_arguments('-flto=auto', language: 'c')
  quick_link_args = ['-fno-lto']
endif

if get_option('fuzz')
  add_project_arguments('-fsanitize=fuzzer-no-link', language: 'c')
endif

if is_windows
  # GCC does not align the stack there for the wider vectors that it puts on it.
  unaligned_vectors = '-Wa,-muse-unaligned-vector-move'
  add_project_arguments(unaligned_vectors, language: 'c')
  # Threads get as much stack as on Linux.
  add_project_link_arguments(unaligned_vectors, '-Wl,--stack,8388608', language: 'c')
endif

subdir('data')
subdir('core')
subdir('lib')
if get_option('window')
  subdir('ui')
endif
subdir('app')
subdir('po')
if get_option('man')
  subdir('data/man')
  subdir('data/manual')
endif
if get_option('bench')
  subdir('tests/bench')
endif
if get_option('tests')
  subdir('tests')
endif
if get_option('tests') or get_option('fuzz')
  subdir('tests/fuzz')
endif
