if get_option('window')
  window_data = gnome.compile_resources('window-data', 'window.gresource.xml', c_name: 'rs_window_data')
  icon_dir = get_option('datadir') / 'icons/hicolor'
  install_data('icons' / app_id + '.svg', install_dir: icon_dir / 'scalable/apps')
  install_data('icons' / app_id + '-symbolic.svg', install_dir: icon_dir / 'symbolic/apps')
endif
