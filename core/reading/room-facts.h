/* What can be known of a room, what a booking can ask of one, and whether the two agree. */
#pragma once

#include "base/bytes.h"

#define RS_MAX_SHARED 10000
#define RS_SHARED_BY_ANY G_MAXUINT
#define RS_MAX_GAP_MINUTES 1439
#define RS_MAX_SEATS 999999
/* A room with more is taken to have all, and a booking's further needs do not count. */
#define RS_MAX_FEATURES 42

/* The columns of a room list. A bookings file may have the first of them too: the room's details.
 */
typedef enum {
  RS_ROOM_SITE,
  RS_ROOM_LOCATION,
  RS_ROOM_FLOOR,
  RS_ROOM_BUILDING,
  RS_ROOM_TYPE,
  RS_ROOM_SEATS,
  RS_ROOM_FEATURES,
  RS_ROOM_ID,
  RS_ROOM_NUMBER,
  RS_ROOM_TITLE, /* a "Room name" beside the column that names the room */
  RS_ROOM_EMAIL,
  RS_ROOM_PHONE,
  RS_ROOM_ADDRESS,
  RS_ROOM_AREA,
  RS_ROOM_DESCRIPTION,
  RS_ROOM_BUILDING_CODE,
  RS_N_ROOM_DETAILS,

  RS_ROOM_NAME = RS_N_ROOM_DETAILS,
  RS_ROOM_OTHER_NAMES,
  RS_ROOM_UNITS,
  RS_ROOM_PARTS,
  RS_ROOM_CHANGEOVER,
  RS_N_ROOM_FIELDS,
} RsRoomField;

/* What a room offers, or what a booking asks for. It points to nothing, so it can be kept, hashed
 * and compared as bytes. All zeros is a room of which nothing is known, or a booking that any room
 * fits. */
typedef struct {
  guint64 site, type; /* hashes of the names; 0 if not known */
  guint32 seats;      /* 0 if not known */
  guint16 knows_features, n_features;
  guint32 features[RS_MAX_FEATURES]; /* hashes, rising */
} RsFit;

typedef enum {
  RS_FITS = 0,
  RS_MISFIT_SITE = 1 << 0,
  RS_MISFIT_TYPE = 1 << 1,
  RS_MISFIT_SEATS = 1 << 2,
  RS_MISFIT_FEATURES = 1 << 3,
} RsMisfit;

/* RS_FITS, or each RsMisfit that applies. What either side does not know does not count. */
guint rs_fit_test(const RsFit *room, const RsFit *wanted);

/* For `site` and `type`. */
guint64 rs_fit_hash_name(RsSpan utf8);
/* Adds those of a cell such as "projector; sink". */
void rs_fit_add_features(RsFit *fit, RsSpan utf8);
/* Those of such a cell that the room lacks, with commas between them. */
char *rs_fit_list_lacking(const RsFit *room, RsSpan utf8);

/* Reads "40", "1,200", "40.0" or "40 people". FALSE if the cell is no such count. */
gboolean rs_count_parse(RsSpan utf8, guint most, guint *count);
/* Whether a cell is empty, or says no more than "-" or "n/a". */
gboolean rs_cell_says_nothing(RsSpan utf8);
