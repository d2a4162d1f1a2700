core_tests += ['order/job', 'order/keys', 'order/number', 'order/schema']
