#include "reading/source-private.h"

RsSource *rs_source_open(const char *path, const RsReadOptions *reading, RsScratch *scratch,
                         RsProgress *progress, GError **error) {
  g_autoptr(RsReadOptions) own = reading ? rs_read_options_copy(reading) : rs_read_options_new();
  RsTableOptions options = rs_read_options_for_table(own);
  RsTable *table = rs_table_open(path, &options, scratch, progress, error);
  if (!table)
    return NULL;
  RsSource *source = g_atomic_rc_box_new0(RsSource);
  source->table = table;
  source->reading = g_steal_pointer(&own);
  rs_lock_init(&source->lock);
  const char *zone = rs_source_get_option(source, "zone");
  source->zone = zone ? rs_zone_new(zone) : NULL;
  rs_source_find_header(source);
  rs_source_find_roles(source);
  return source;
}

RsSource *rs_source_ref(RsSource *source) {
  return g_atomic_rc_box_acquire(source);
}

static void clear_source(gpointer data) {
  RsSource *source = data;
  rs_source_forget_roles(source);
  g_clear_pointer(&source->sample, g_array_unref);
  g_clear_error(&source->fault);
  g_free(source->own_room);
  rs_lock_clear(&source->lock);
  rs_zone_free(source->zone);
  g_strfreev(source->names);
  rs_read_options_free(source->reading);
  rs_table_unref(source->table);
}

void rs_source_unref(RsSource *source) {
  g_atomic_rc_box_release_full(source, clear_source);
}

RsTable *rs_source_get_table(const RsSource *source) {
  return source->table;
}

const RsHeadRow *rs_source_get_header(const RsSource *source) {
  return source->header;
}

guint64 rs_source_get_first_row(const RsSource *source) {
  return source->first_row;
}

const char *const *rs_source_get_column_names(const RsSource *source) {
  return (const char *const *)source->names;
}

int rs_source_get_column(const RsSource *source, RsRole role) {
  return source->roles[role];
}

guint rs_source_list_place_roles(const RsSource *source, RsRole roles[RS_N_PLACE_ROLES]) {
  guint count = 0;
  for (RsRole role = 0; role < RS_N_PLACE_ROLES; role++)
    if (role == RS_ROLE_ROOM || rs_source_has(source, role))
      roles[count++] = role;
  return count;
}

gboolean rs_source_identifies_booking(const RsSource *source, int column) {
  const RsColumnName *name = &source->columns[column].name;
  const guint32 who = RS_TERM_GUEST | RS_TERM_SUBJECT | RS_TERM_CONTACT | RS_TERM_NAME;
  return column == source->roles[RS_ROLE_GUEST] ||
         (rs_source_get_role(source, column) == RS_N_ROLES && name->n_terms &&
          rs_column_name_is_all(name, who | RS_NAME_QUALIFIERS));
}
