#include "check/lone-rooms.h"

#include "base/line.h"
#include "base/words.h"
#include "check/result.h"

#include <glib/gi18n-lib.h>

typedef struct {
  gboolean is_channel, shares_a_room;
  guint64 n_lone;
  GPtrArray *names; /* of the first few */
} System;

struct RsLoneRooms {
  System *systems, **system_of_file;
  guint n_systems;
  System *first; /* that books the open room; or NULL */
  gboolean is_shared;
};

RsLoneRooms *rs_lone_rooms_new(GPtrArray *sources, const RsRules *rules) {
  gboolean has_stays = FALSE;
  guint n_systems = 0;
  for (guint i = 0; i < sources->len; i++) {
    const RsReading *reading = rs_source_get_reading(sources->pdata[i]);
    has_stays |= reading->times.is_stay;
    n_systems = MAX(n_systems, reading->rooms.system + 1);
  }
  if (!has_stays || n_systems < 2 || rs_inventory_get_list(rs_rules_get_inventory(rules)))
    return NULL;
  RsLoneRooms *lone = g_new(RsLoneRooms, 1);
  *lone = (RsLoneRooms){g_new0(System, n_systems), g_new(System *, sources->len), n_systems};
  for (guint i = 0; i < n_systems; i++)
    lone->systems[i].names = g_ptr_array_new_with_free_func(g_free);
  for (guint i = 0; i < sources->len; i++) {
    const RsReading *reading = rs_source_get_reading(sources->pdata[i]);
    lone->system_of_file[i] = &lone->systems[reading->rooms.system];
    lone->system_of_file[i]->is_channel |= reading->system != NULL;
  }
  return lone;
}

void rs_lone_rooms_free(RsLoneRooms *lone) {
  for (guint i = 0; i < lone->n_systems; i++)
    g_ptr_array_unref(lone->systems[i].names);
  g_free(lone->systems);
  g_free(lone->system_of_file);
  g_free(lone);
}

void rs_lone_rooms_add_booking(RsLoneRooms *lone, guint file) {
  System *system = lone->system_of_file[file];
  if (!lone->first)
    lone->first = system;
  else if (system != lone->first)
    lone->is_shared = system->shares_a_room = lone->first->shares_a_room = TRUE;
}

void rs_lone_rooms_close_room(RsLoneRooms *lone, RsSpan name) {
  if (lone->first && !lone->is_shared && lone->first->n_lone++ < RS_RESULT_SAMPLE)
    g_ptr_array_add(lone->first->names, rs_line_of(name, RS_MAX_NAME_CHARACTERS));
  lone->first = NULL;
  lone->is_shared = FALSE;
}

char *rs_lone_rooms_describe(const RsLoneRooms *lone) {
  g_autoptr(GPtrArray) names = g_ptr_array_new_null_terminated(1, NULL, TRUE);
  guint64 count = 0;
  gboolean has_channel = FALSE;
  for (guint i = 0; i < lone->n_systems; i++)
    has_channel |= lone->systems[i].is_channel;
  for (const System *system = lone->systems; system < lone->systems + lone->n_systems; system++) {
    if (has_channel ? !system->is_channel : system->shares_a_room)
      continue;
    count += system->n_lone;
    g_ptr_array_extend(names, system->names, NULL, NULL);
  }
  if (!count)
    return NULL;
  g_autofree char *number = rs_words_count(count);
  g_autofree char *list = rs_quote_names((const char *const *)names->pdata);
  return g_strdup_printf(g_dngettext(GETTEXT_PACKAGE,
                                     "%s room is named in only one file: %s. If others call it "
                                     "otherwise, give its other names in a room list.",
                                     "%s rooms are named in only one file: %s. If others call them "
                                     "otherwise, give their other names in a room list.",
                                     count),
                         number, list);
}
