# libFuzzer programs: CC=clang meson setup build-fuzz -Dfuzz=true -Db_sanitize=address,undefined
#   -Db_lundef=false. 'rows' is built from fuzz-rows.c.
fuzzers = ['bookings', 'decisions', 'moment', 'rows', 'workbook', 'number', 'schema']
fuzzers += ['calendar', 'markup', 'packed']

foreach name : fuzzers
  source = 'fuzz-' + name + '.c'
  if get_option('fuzz')
    executable('fuzz-' + name, source, dependencies: [core_dep, gsf_dep], link_args: '-fsanitize=fuzzer')
  elif not is_windows
    # Only compiled, so that they are linted and cannot fall behind the code.
    static_library('fuzz-' + name, source, dependencies: [core_dep, gsf_dep])
  endif
endforeach
