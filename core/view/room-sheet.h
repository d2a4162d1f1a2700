/* Every room as a line that can be edited: those of the list, those that rules name, and those
 * that only the bookings have. A sheet never changes. Each edit gives a new one, with rules whose
 * list says all that is known of rooms but for what the bookings say themselves. */
#pragma once

#include "check/result.h"

/* Of the rooms that only the bookings have. */
#define RS_MAX_SHEET_ROOMS 20000

typedef struct {
  RsRoomRow row;
  guint inherited; /* a bit for each cell that the bookings have filled in */
  guint fixed;     /* and for each that they rely on to find the room, and so cannot be edited */
  guint64 n_bookings;
  gboolean is_listed;

  RsRoomRow own; /* as the list has it, or would */
  char *key;
  RsRoomTable *tables[2]; /* that hold the text */
} RsRoomLine;

RsRoomLine *rs_room_line_ref(RsRoomLine *line);
void rs_room_line_unref(RsRoomLine *line);

typedef struct RsRoomSheet RsRoomSheet;

/* Of a complete result that keeps its table. `rules` may be later than the result's. If not all
 * rooms fit, it takes those whose names hold `text`, which may be NULL. Blocks. */
RsRoomSheet *rs_room_sheet_fetch(RsResult *result, const RsRules *rules, const char *text,
                                 RsProgress *progress, GError **error);
void rs_room_sheet_free(RsRoomSheet *sheet);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsRoomSheet, rs_room_sheet_free)

/* Of RsRoomLine, by name. */
GPtrArray *rs_room_sheet_get_lines(const RsRoomSheet *sheet);
gboolean rs_room_sheet_has_all_rooms(const RsRoomSheet *sheet);
RsRules *rs_room_sheet_get_rules(const RsRoomSheet *sheet);
/* The lines as they are shown, to be saved. */
RsRoomTable *rs_room_sheet_make_table(const RsRoomSheet *sheet);
/* What the other names or the parts of `line` call `other`. */
char *rs_room_line_name_other(const RsRoomLine *line, const RsRoomLine *other);

/* The edits. Each fails with a reason that a user can act on. `lines` are of this sheet. */

RsRoomSheet *rs_room_sheet_set(const RsRoomSheet *sheet, const RsRoomLine *line, RsRoomField field,
                               const char *text, GError **error);
RsRoomSheet *rs_room_sheet_add(const RsRoomSheet *sheet, const char *name, GError **error);
/* Each of `others` becomes another name of `kept`, and gives it the facts that it lacks. `names`
 * are those of its other names that it keeps. */
RsRoomSheet *rs_room_sheet_merge(const RsRoomSheet *sheet, const RsRoomLine *kept,
                                 const char *names, const GPtrArray *others, GError **error);
/* A room that is booked stays, with only what its bookings say. */
RsRoomSheet *rs_room_sheet_remove(const RsRoomSheet *sheet, const GPtrArray *lines, GError **error);
/* With a list that has been opened, as rs_rules_renew_room_list() takes it. */
RsRoomSheet *rs_room_sheet_take_list(const RsRoomSheet *sheet, RsRoomTable *list, GError **error);
/* With no list, and no rules about rooms. */
RsRoomSheet *rs_room_sheet_forget(const RsRoomSheet *sheet, GError **error);
