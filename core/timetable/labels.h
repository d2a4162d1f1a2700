/* What a room or a person, and a booking of one, are called wherever they are shown. Each is UTF-8
 * on one short line. */
#pragma once

#include "timetable/reader.h"

/* "Hall A", or with its kind: "Teacher: Ada Byron". */
char *rs_label_resource(const RsResult *result, RsSpan name, RsSpan key);
/* Who or what it is for; for a person, where it is as well: "Hall A · Maths". NULL if its row does
 * not say. */
char *rs_label_booking(RsViewReader *reader, const RsBooking *booking);
