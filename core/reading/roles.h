/* What a column of a bookings file can be for. */
#pragma once

#include <glib.h>

#define RS_NO_COLUMN (-1)

typedef enum {
  RS_ROLE_SITE,
  RS_ROLE_BUILDING,
  RS_ROLE_ROOM,
  RS_ROLE_DESK,
  RS_ROLE_START, /* a date, with or without a time */
  RS_ROLE_START_TIME,
  RS_ROLE_END,
  RS_ROLE_END_TIME,
  RS_ROLE_DURATION,
  RS_ROLE_ALL_DAY,
  RS_ROLE_STATUS,
  RS_ROLE_DAYS,
  RS_ROLE_WEEKS,
  RS_ROLE_PERIOD, /* its periods, or the first of them */
  RS_ROLE_LAST_PERIOD,
  RS_ROLE_SEMESTER,  /* Fall, Spring */
  RS_ROLE_TERM_PART, /* First half, 7W2 */
  RS_ROLE_REPEAT,
  RS_ROLE_REPEAT_END, /* a last date, or a count */
  RS_ROLE_SKIPPED,    /* dates on which a series does not meet */
  RS_ROLE_ADDED,      /* further dates on which it does */
  RS_ROLE_GUEST,      /* who or what the booking is for; only ever shown */
  RS_N_ROLES,
} RsRole;

/* The first roles name what is booked. In its name, a space stands before the last part, and this
 * between the others: "North / Main 101". */
#define RS_N_PLACE_ROLES (RS_ROLE_DESK + 1)
#define RS_PLACE_SEPARATOR " / "

/* These roles say how a row meets, beside its start and end. */
#define RS_FIRST_SERIES_ROLE RS_ROLE_DAYS
#define RS_LAST_SERIES_ROLE RS_ROLE_ADDED

/* The column of each role, from 0. */
typedef struct {
  int of[RS_N_ROLES];
} RsRoles;

static inline gboolean rs_roles_have(const RsRoles *roles, RsRole role) {
  return roles->of[role] != RS_NO_COLUMN;
}

static inline gboolean rs_roles_have_end(const RsRoles *roles) {
  return rs_roles_have(roles, RS_ROLE_END) || rs_roles_have(roles, RS_ROLE_END_TIME) ||
         rs_roles_have(roles, RS_ROLE_DURATION) || rs_roles_have(roles, RS_ROLE_PERIOD);
}

/* RS_N_ROLES if the column has none. */
static inline RsRole rs_roles_find(const RsRoles *roles, int column) {
  RsRole role = 0;
  while (role < RS_N_ROLES && (column == RS_NO_COLUMN || roles->of[role] != column))
    role++;
  return role;
}

/* Translated: "Start time". */
const char *rs_role_get_title(RsRole role);
/* The option that sets a role. */
const char *rs_role_get_option(RsRole role);
/* A COLUMN of an option. `names` may be NULL. */
char *rs_format_column(const char *const *names, int column);
/* That option's value for these roles. A column goes by its name where that is clear. */
char *rs_roles_format_option(const RsRoles *roles, RsRole role, const char *const *names);
/* Sets the roles of `role`'s option from its `value`, and returns how many columns that names; 0
 * if one is not there. */
guint rs_roles_parse_option(RsRoles *roles, RsRole role, const char *value,
                            const char *const *names);
