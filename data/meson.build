if get_option('window')
  window_data = gnome.compile_resources('window-data', 'window.gresource.xml', c_name: 'rs_window_data')
  icon_dir = get_option('datadir') / 'icons/hicolor'
  install_data('icons' / app_id + '.svg', install_dir: icon_dir / 'scalable/apps')
  install_data('icons' / app_id + '-symbolic.svg', install_dir: icon_dir / 'symbolic/apps')

  # The whole path, since the desktop's PATH may lack the prefix.
  window_path = get_option('prefix') / get_option('bindir') / 'roomsort'
  i18n.merge_file(
    input: configure_file(
      input: app_id + '.desktop.in.in',
      output: app_id + '.desktop.in',
      configuration: {'program': get_option('prefix') == '/usr' ? window_path : f'"@window_path@"'},
    ),
    output: app_id + '.desktop',
    type: 'desktop',
    po_dir: '../po',
    install: true,
    install_dir: get_option('datadir') / 'applications',
  )
  i18n.merge_file(
    input: app_id + '.metainfo.xml.in',
    output: app_id + '.metainfo.xml',
    po_dir: '../po',
    install: true,
    install_dir: get_option('datadir') / 'metainfo',
  )
  gnome.post_install(
    gtk_update_icon_cache: true,
    update_desktop_database: find_program('update-desktop-database', required: false).found(),
  )
endif

foreach name : get_option('window') ? ['roomsort', 'roomsort-cli'] : ['roomsort-cli']
  install_data(
    'completion.bash',
    rename: name,
    install_dir: get_option('datadir') / 'bash-completion/completions',
  )
endforeach
