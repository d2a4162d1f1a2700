core_tests += ['booking/times', 'booking/rooms', 'booking/rules', 'booking/room-list', 'booking/when',
               'booking/series']
