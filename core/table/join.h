/* One set of columns for the rows of several tables, joined by role, then by name. No cell is lost:
 * a column that matches none is added, and cells beyond a header come after all the columns. */
#pragma once

#include "sort/record.h"
#include "table/table.h"

#define RS_JOIN_MAX_ROLES 32
#define RS_RESTYLE_SPACE 256

typedef struct RsJoin RsJoin;

RsJoin *rs_join_new(void);
void rs_join_free(RsJoin *join);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsJoin, rs_join_free)

/* Tables are numbered as they are added. `header` is NULL if the `names` are made up. `roles` holds
 * a column or -1 for each of `n_roles` meanings that are the caller's own. */
void rs_join_add(RsJoin *join, RsTable *table, const RsHeadRow *header, const char *const *names,
                 const int *roles, guint n_roles);
/* Adds an empty column for a role that has none yet. */
void rs_join_ensure_role(RsJoin *join, guint role, const char *name);

/* Rewrites some of the joined cells of a record's row, in RS_RESTYLE_SPACE bytes of `space`. */
typedef void (*RsRestyleFunc)(const RsJoin *join, gpointer data, const RsRecord *record, guint file,
                              RsSpan *cells, char *space);
/* `data` must outlive the join. */
void rs_join_set_restyling(RsJoin *join, RsRestyleFunc restyle, gpointer data);

const RsSpan *rs_join_get_names(const RsJoin *join, guint *n_columns);
gboolean rs_join_has_name(const RsJoin *join, const char *name);
/* -1 if no table has the role. */
int rs_join_get_role(const RsJoin *join, guint role);
/* Whether any table has a header of its own. */
gboolean rs_join_has_header(const RsJoin *join);

RsTable *rs_join_get_table(const RsJoin *join, guint file);
const RsHeadRow *rs_join_get_header(const RsJoin *join, guint file);
/* Which of the table's own columns has become `column`, or -1. */
int rs_join_find_own_column(const RsJoin *join, guint file, guint column);
/* How many of the table's first columns keep their places: all that it names, or 0. */
guint rs_join_count_unmoved(const RsJoin *join, guint file);
/* Whether the rows of all the tables can stand in one file as they are. */
gboolean rs_join_is_alike(const RsJoin *join);

/* Puts rows into the joined columns. It belongs to one thread. */
typedef struct RsJoiner RsJoiner;

RsJoiner *rs_joiner_new(const RsJoin *join);
void rs_joiner_free(RsJoiner *joiner);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsJoiner, rs_joiner_free)

/* UTF-8 cells, at least one for each column, that last while `row` does and until the next call.
 * `record` is for the mender, and may be NULL if there is none. */
const RsSpan *rs_joiner_read(RsJoiner *joiner, const RsRow *row, const RsRecord *record,
                             guint *n_cells);
