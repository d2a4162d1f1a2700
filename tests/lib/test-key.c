/* The key builder against direct comparison of the values. */
#include <float.h>
#include <math.h>
#include <roomsort/roomsort.h>

/* A long double holds every 64-bit integer and every double exactly. */
G_STATIC_ASSERT(LDBL_MANT_DIG >= 64);

typedef enum { INT, UINT, DOUBLE, TEXT, BYTES, TUPLE } Kind;

#define MAX_FIELDS 3
#define MAX_DEPTH 3
#define MAX_LENGTH 4

typedef struct Value {
  Kind kind;
  RoomsortOrder order;
  long double number;
  char bytes[MAX_LENGTH];
  struct Value *fields[MAX_FIELDS];
  int length;
} Value;

static int pick(GRand *rand, int count) {
  return g_rand_int_range(rand, 0, count);
}

/* Often at or next to a power of two, where the types meet and doubles run out of digits. */
static guint64 make_bits(GRand *rand) {
  static const int edges[] = {0, 1, 7, 8, 52, 53, 54, 62, 63};
  guint64 any = (guint64)g_rand_int(rand) << 32 | g_rand_int(rand);
  if (pick(rand, 3) == 0)
    return any >> pick(rand, 64);
  guint64 near = ((guint64)1 << edges[pick(rand, G_N_ELEMENTS(edges))]) + pick(rand, 5) - 2;
  return pick(rand, 3) ? near : -near;
}

static double make_double(GRand *rand) {
  static const double special[] = {0, DBL_TRUE_MIN, DBL_MIN, 0.5, DBL_MAX, INFINITY, NAN};
  double sign = pick(rand, 2) ? 1 : -1;
  switch (pick(rand, 4)) {
  case 0:
    return sign * special[pick(rand, G_N_ELEMENTS(special))];
  case 1:
    return sign * ldexp(g_rand_double(rand), pick(rand, 2100) - 1075);
  case 2:
    return nextafter(sign * (double)make_bits(rand), pick(rand, 2) ? INFINITY : -INFINITY);
  default:
    return sign * (double)make_bits(rand);
  }
}

/* Directions belong to places, as they do in a real key: they are the digits of `orders`. */
static Value *make_value(GRand *rand, Kind kind, guint64 orders, int depth, GPtrArray *all) {
  Value *value = g_new0(Value, 1);
  g_ptr_array_add(all, value);
  value->kind = kind;
  value->order = orders & 1;
  if (kind == INT) {
    value->number = (gint64)make_bits(rand);
  } else if (kind == UINT) {
    value->number = make_bits(rand);
  } else if (kind == DOUBLE) {
    value->number = make_double(rand);
  } else if (kind == TUPLE) {
    value->length = pick(rand, MAX_FIELDS + 1);
    for (int i = 0; i < value->length; i++)
      value->fields[i] = make_value(rand, pick(rand, depth < MAX_DEPTH ? TUPLE + 1 : TUPLE),
                                    orders >> (1 + 5 * i), depth + 1, all);
  } else {
    value->length = pick(rand, MAX_LENGTH + 1);
    for (int i = 0; i < value->length; i++)
      value->bytes[i] = "\0\0\1\2a\xfe\xff"[pick(rand, kind == TEXT ? 5 : 7)];
  }
  return value;
}

static void add_value(RoomsortKey *key, const Value *value) {
  switch (value->kind) {
  case INT:
    roomsort_key_add_int(key, (gint64)value->number, value->order);
    break;
  case UINT:
    roomsort_key_add_uint(key, (guint64)value->number, value->order);
    break;
  case DOUBLE:
    roomsort_key_add_double(key, (double)value->number, value->order);
    break;
  case TEXT:
    roomsort_key_add_text(key, value->bytes, value->length, value->order);
    break;
  case BYTES:
    roomsort_key_add_bytes(key, value->bytes, value->length, value->order);
    break;
  case TUPLE:
    roomsort_key_begin_tuple(key, value->order);
    for (int i = 0; i < value->length; i++)
      add_value(key, value->fields[i]);
    roomsort_key_end_tuple(key);
  }
}

#define SIGN(a, b) (((a) > (b)) - ((a) < (b)))

static int compare_values(const Value *a, const Value *b);

static int compare_ascending(const Value *a, const Value *b) {
  if (a->kind <= DOUBLE && b->kind <= DOUBLE)
    return isnan(a->number) || isnan(b->number) ? SIGN(!isnan(b->number), !isnan(a->number))
                                                : SIGN(a->number, b->number);
  if (a->kind != b->kind)
    return SIGN(a->kind, b->kind);
  for (int i = 0; i < MIN(a->length, b->length); i++) {
    int order = a->kind == TUPLE ? compare_values(a->fields[i], b->fields[i])
                                 : SIGN((guint8)a->bytes[i], (guint8)b->bytes[i]);
    if (order)
      return order;
  }
  return SIGN(a->length, b->length);
}

static int compare_values(const Value *a, const Value *b) {
  return compare_ascending(a, b) * (a->order == ROOMSORT_DESCENDING ? -1 : 1);
}

static int compare_keys(const RoomsortKey *a, const RoomsortKey *b) {
  gsize first = roomsort_key_get_length(a);
  gsize second = roomsort_key_get_length(b);
  int order = memcmp(roomsort_key_get_data(a), roomsort_key_get_data(b), MIN(first, second));
  return order ? SIGN(order, 0) : SIGN(first, second);
}

/* Compares every pair of keys. A last field that falls shows that equal values end alike. */
static void test_order(gconstpointer data) {
  enum { COUNT = 250 };
  g_autoptr(GRand) rand = g_rand_new_with_seed(GPOINTER_TO_UINT(data));
  Kind first = GPOINTER_TO_UINT(data);
  for (int round = 0; round < 20; round++) {
    guint64 orders = g_rand_int(rand);
    g_autoptr(GPtrArray) all = g_ptr_array_new_with_free_func(g_free);
    Value *values[COUNT];
    RoomsortKey *keys[COUNT];
    for (int i = 0; i < COUNT; i++) {
      values[i] = make_value(rand, first + pick(rand, first == TUPLE ? 1 : 3), orders, 0, all);
      keys[i] = roomsort_key_new();
      add_value(keys[i], values[i]);
      roomsort_key_add_int(keys[i], i, ROOMSORT_DESCENDING);
    }
    for (int a = 0; a < COUNT; a++) {
      for (int b = 0; b < COUNT; b++) {
        int order = compare_values(values[a], values[b]);
        g_assert_cmpint(compare_keys(keys[a], keys[b]), ==, order ? order : SIGN(b, a));
      }
    }
    for (int i = 0; i < COUNT; i++)
      roomsort_key_free(keys[i]);
  }
}

static int compare_names(const char *a, const char *b, RoomsortOrder order) {
  g_autoptr(RoomsortKey) first = roomsort_key_new();
  g_autoptr(RoomsortKey) second = roomsort_key_new();
  roomsort_key_add_name(first, a, -1, order);
  roomsort_key_add_name(second, b, -1, order);
  return compare_keys(first, second);
}

static void test_names(void) {
  g_assert_cmpint(compare_names("room 2", "Room 10", ROOMSORT_ASCENDING), <, 0);
  g_assert_cmpint(compare_names("room 2", "Room 10", ROOMSORT_DESCENDING), >, 0);
  g_assert_cmpint(compare_names(" CAFÉ  A", "cafe\u0301 a", ROOMSORT_ASCENDING), ==, 0);
  g_assert_cmpint(compare_names("", "a", ROOMSORT_ASCENDING), <, 0);
  g_assert_cmpint(compare_names("a\xff", "b\xc3", ROOMSORT_ASCENDING), <, 0);
}

static void test_reset_forgets_open_tuples(void) {
  g_autoptr(RoomsortKey) used = roomsort_key_new();
  g_autoptr(RoomsortKey) fresh = roomsort_key_new();
  roomsort_key_begin_tuple(used, ROOMSORT_DESCENDING);
  roomsort_key_reset(used);
  g_assert_cmpint(compare_keys(used, fresh), ==, 0);
  roomsort_key_add_text(used, "a", -1, ROOMSORT_ASCENDING);
  roomsort_key_add_text(fresh, "ab", 1, ROOMSORT_ASCENDING);
  g_assert_cmpint(compare_keys(used, fresh), ==, 0);
}

static void test_open_tuple_gives_no_key(void) {
  g_autoptr(RoomsortKey) key = roomsort_key_new();
  roomsort_key_begin_tuple(key, ROOMSORT_ASCENDING);
  g_test_expect_message("Roomsort", G_LOG_LEVEL_CRITICAL, "*tuples*");
  g_assert_null(roomsort_key_get_data(key));
  g_test_assert_expected_messages();
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_data_func("/lib/key/numbers", GUINT_TO_POINTER(INT), test_order);
  g_test_add_data_func("/lib/key/strings", GUINT_TO_POINTER(TEXT), test_order);
  g_test_add_data_func("/lib/key/tuples", GUINT_TO_POINTER(TUPLE), test_order);
  g_test_add_func("/lib/key/names", test_names);
  g_test_add_func("/lib/key/reset-forgets-open-tuples", test_reset_forgets_open_tuples);
  g_test_add_func("/lib/key/open-tuple-gives-no-key", test_open_tuple_gives_no_key);
  return g_test_run();
}
