#include "order/questions.h"

#include "reading/questions.h"

#include <glib/gi18n-lib.h>

GError *rs_order_ask_decimal(const RsTables *tables, guint file, const RsTally *tally) {
  const char *cell = tally->open_number.text;
  g_autofree char *text = g_strdup_printf(
      _("Is “%s” a whole number with a mark for thousands, or has it decimals?"), cell);
  GError *question = rs_question_new(file, rs_table_get_name(tables->files[file].table), "decimal",
                                     "--decimal point|comma", text);
  const char *mark = strpbrk(cell + strcspn(cell, "0123456789"), ".,");
  gboolean is_comma = mark && *mark == ',';
  rs_question_add_choice(question, _("A whole number"), is_comma ? "point" : "comma");
  rs_question_add_choice(question, _("It has decimals"), is_comma ? "comma" : "point");
  return question;
}

static void add_evidence(RsEvidence *evidence, guint sign, const RsExample *example) {
  if (example->row)
    rs_evidence_add(evidence, sign, example->row, rs_span_of(example->text));
}

GError *rs_order_ask_date_order(const RsTables *tables, guint file, const RsTally *tally) {
  RsEvidence evidence = {0};
  add_evidence(&evidence, RS_MOMENT_PROVES_DMY, &tally->day_first);
  add_evidence(&evidence, RS_MOMENT_PROVES_MDY, &tally->month_first);
  add_evidence(&evidence, RS_MOMENT_EITHER_ORDER, &tally->open_date);
  GError *question = NULL;
  rs_ask_date_order(tables->files[file].source, &evidence, &question);
  /* A source learns its number only in a job of bookings. */
  ((RsQuestion *)rs_error_get_question(question))->file = file;
  return question;
}

GError *rs_order_ask_zone(const RsTables *tables, guint file) {
  GError *question = rs_question_new(
      RS_EVERY_FILE, rs_table_get_name(tables->files[file].table), "zone", "--zone NAME",
      _("Some times say which time zone they are in, but others do not. Which one are they in?"));
  g_auto(GStrv) zones = rs_zone_list();
  for (GStrv zone = zones; *zone; zone++) {
    g_autofree char *label = g_strdelimit(g_strdup(*zone), "_", ' ');
    rs_question_add_choice(question, label, *zone);
  }
  return question;
}
