#include "order/style.h"

#include "table/questions.h"

#include <glib/gi18n-lib.h>

#define NUMBER_PROOFS (RS_NUMBER_PROVES_POINT | RS_NUMBER_PROVES_COMMA)
#define DATE_PROOFS (RS_MOMENT_PROVES_DMY | RS_MOMENT_PROVES_MDY)
/* Of a very wide file, so many columns are witness enough. */
#define MAX_WITNESSES 256

typedef struct {
  RsLayout *layout;
  guint file, key;
  RsFileKey *file_key;
  GError **question;
} Choice;

RsDecimalMark rs_style_get_given_mark(const RsOrderFile *file) {
  const char *said = rs_read_options_get(file->reading, "decimal");
  if (!said)
    return RS_DECIMAL_UNKNOWN;
  return g_str_equal(said, "comma") ? RS_DECIMAL_COMMA : RS_DECIMAL_POINT;
}

RsDateOrder rs_style_get_given_order(const RsOrderFile *file) {
  const char *said = rs_read_options_get(file->reading, "date-order");
  if (!said)
    return RS_DATE_ORDER_UNKNOWN;
  return g_str_equal(said, "mdy") ? RS_DATE_ORDER_MDY : RS_DATE_ORDER_DMY;
}

static const RsOrderFile *get_file(const Choice *choice) {
  return &choice->layout->tables->files[choice->file];
}

static gboolean may_ask(const Choice *choice) {
  return choice->question && !*choice->question;
}

static const char *get_name(const Choice *choice) {
  return rs_table_get_name(get_file(choice)->table);
}

static GError *ask_decimal(const Choice *choice, const char *cell) {
  g_autofree char *text = g_strdup_printf(
      _("Is “%s” a whole number with a mark for thousands, or has it decimals?"), cell);
  GError *question =
      rs_question_new(choice->file, get_name(choice), "decimal", "--decimal point|comma", text);
  const char *mark = strpbrk(cell + strcspn(cell, "0123456789"), ".,");
  gboolean is_comma = mark && *mark == ',';
  rs_question_add_choice(question, _("A whole number"), is_comma ? "point" : "comma");
  rs_question_add_choice(question, _("It has decimals"), is_comma ? "comma" : "point");
  return question;
}

static RsCitedCell cite(const RsExample *example) {
  return (RsCitedCell){example->row, example->text};
}

/* The file's keys of this type, and the first rows of its other columns that look like it. */
static RsTally hear_witnesses(const Choice *choice, RsKeyType type) {
  RsTally sum = {0};
  for (guint key = 0; key < choice->layout->n_keys; key++)
    if (rs_layout_get_type(choice->layout, key) == type)
      rs_tally_add(&sum, &rs_layout_get_file_key(choice->layout, choice->file, key)->tally);
  for (int column = 0; column < MAX_WITNESSES && get_file(choice)->names[column]; column++) {
    RsTally tally = rs_order_file_tally_head(get_file(choice), column);
    if (rs_tally_infer_type(&tally) == type)
      rs_tally_add(&sum, &tally);
  }
  return sum;
}

/* If every number is like 1,234, either mark gives the same order. */
static gboolean does_mark_matter(const Choice *choice) {
  RsTally sum = rs_layout_sum(choice->layout, choice->key);
  return choice->layout->tables->n_files > 1 || sum.open_numbers < sum.numbers ||
         (sum.number_flags & RS_NUMBER_OPEN) == RS_NUMBER_OPEN;
}

/* Programs that write decimal commas put something else between cells. */
static gboolean is_point_customary(const Choice *choice) {
  return choice->layout->tables->schema || rs_table_get_separator(get_file(choice)->table) == ',';
}

static RsDecimalMark choose_decimal(const Choice *choice) {
  RsDecimalMark said = rs_style_get_given_mark(get_file(choice));
  const RsTally *own = &choice->file_key->tally;
  choice->file_key->is_decimal_assumed = FALSE;
  if (said)
    return said;
  guint proofs = own->number_flags & NUMBER_PROOFS;
  if (!proofs)
    proofs = hear_witnesses(choice, RS_KEY_NUMBER).number_flags & NUMBER_PROOFS;
  if (proofs && proofs != NUMBER_PROOFS)
    return proofs == RS_NUMBER_PROVES_COMMA ? RS_DECIMAL_COMMA : RS_DECIMAL_POINT;
  if (own->open_numbers && does_mark_matter(choice)) {
    choice->file_key->is_decimal_assumed = !proofs && is_point_customary(choice);
    if (!choice->file_key->is_decimal_assumed && may_ask(choice))
      *choice->question = ask_decimal(choice, own->open_number.text);
  }
  return RS_DECIMAL_POINT;
}

static RsDateOrder choose_date_order(const Choice *choice) {
  RsDateOrder said = rs_style_get_given_order(get_file(choice));
  const RsTally *own = &choice->file_key->tally;
  if (said)
    return said;
  guint proofs = own->moment_flags & DATE_PROOFS;
  if (!proofs && own->open_date.row)
    proofs = hear_witnesses(choice, RS_KEY_DATE).moment_flags & DATE_PROOFS;
  if (proofs && proofs != DATE_PROOFS)
    return proofs == RS_MOMENT_PROVES_MDY ? RS_DATE_ORDER_MDY : RS_DATE_ORDER_DMY;
  if ((proofs || own->open_date.row) && may_ask(choice))
    *choice->question =
        rs_question_date_order(choice->file, get_name(choice), cite(&own->day_first),
                               cite(&own->month_first), own->open_date.text);
  return RS_DATE_ORDER_UNKNOWN;
}

static RsZone *choose_zone(const Choice *choice) {
  const RsExample *wall_time = &choice->file_key->tally.wall_time;
  const RsTally sum = rs_layout_sum(choice->layout, choice->key);
  if (!wall_time->row || !sum.instant.row)
    return NULL;
  RsZone *zone = choice->layout->zones[choice->file];
  if (!zone && may_ask(choice))
    *choice->question = rs_question_zone(get_name(choice), sum.instant.text, wall_time->text);
  return zone;
}

static gboolean choose_for_key(const Choice *choice) {
  RsField *field = &choice->file_key->field;
  const RsField before = *field;
  const RsTally *tally = &choice->file_key->tally;
  if (field->type == RS_KEY_NUMBER) {
    field->decimal = choose_decimal(choice);
    return field->decimal != before.decimal && tally->open_numbers;
  }
  if (field->type != RS_KEY_DATE)
    return FALSE;
  field->date_order = choose_date_order(choice);
  field->zone = choose_zone(choice);
  /* With no order, a date is read as it fits, and day first if both do. */
  gboolean were_right = field->date_order == before.date_order ||
                        (before.date_order == RS_DATE_ORDER_UNKNOWN &&
                         (field->date_order == RS_DATE_ORDER_DMY || !tally->open_date.row));
  return !were_right || field->zone != before.zone;
}

gboolean rs_style_choose(RsLayout *layout, GError **question) {
  gboolean changed = FALSE;
  for (guint file = 0; file < layout->tables->n_files; file++)
    for (guint key = 0; key < layout->n_keys; key++)
      changed |= choose_for_key(
          &(Choice){layout, file, key, rs_layout_get_file_key(layout, file, key), question});
  return changed;
}
