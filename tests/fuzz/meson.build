# libFuzzer programs: CC=clang meson setup build-fuzz -Dfuzz=true -Db_sanitize=address,undefined
#   -Db_lundef=false. 'rows' is built from fuzz-rows.c.
fuzzers = ['bookings', 'decisions', 'moment', 'rows', 'workbook', 'number', 'schema']

foreach name : fuzzers
  executable(
    'fuzz-' + name, 'fuzz-' + name + '.c',
    dependencies: core_dep,
    link_args: '-fsanitize=fuzzer',
  )
endforeach
