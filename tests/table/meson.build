core_tests += ['table/moment', 'table/duration', 'table/weekdays', 'table/zone']
core_tests += ['table/scanner', 'table/rows', 'table/dialect', 'table/charset', 'table/table']
core_tests += ['table/number-format', 'table/xml', 'table/workbook', 'table/formats']
