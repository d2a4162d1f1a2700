catalogs = i18n.gettext(
  'roomsort', preset: 'glib', args: ['--add-comments=Translators', '--add-location=file'],
)[0]
alias_target('translated-cli', catalogs, cli)
meson.add_devenv({'ROOMSORT_LOCALE_DIR': meson.current_build_dir()})
