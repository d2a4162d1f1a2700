core_tests += ['booking/columns', 'booking/times', 'booking/rooms', 'booking/rules']
core_tests += ['booking/mapping', 'booking/exports', 'booking/when', 'booking/row-order']
