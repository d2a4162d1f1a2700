#include "preview/preview-words.h"

#include "base/words.h"
#include "check/read.h"
#include "model/remembered.h"
#include "plain-text.h"
#include "reading/mapping.h"
#include "widgets.h"

#include <glib/gi18n-lib.h>

#define MAX_QUOTED_CHARS 30
#define MAX_LISTED 3

G_GNUC_PRINTF(2, 3)
static void add_sentence(GString *text, const char *format, ...) {
  if (text->len > 0)
    g_string_append_c(text, ' ');
  va_list arguments;
  va_start(arguments, format);
  g_string_append_vprintf(text, format, arguments);
  va_end(arguments);
}

char *rs_preview_describe_size(const RsPreview *preview) {
  if (preview->is_whole)
    return rs_count_rows(preview->n_rows);
  guint64 rows = 0;
  guint64 bytes = 0;
  rs_estimate_sources(preview->sources, &rows, &bytes);
  /* It is an estimate, and two digits say so. */
  guint64 scale = 1;
  while (rows / scale >= 100)
    scale *= 10;
  rows = (rows + scale / 2) / scale * scale;
  return rs_words_counted(g_dngettext(GETTEXT_PACKAGE, "About %s row", "About %s rows", rows),
                          rows);
}

static void tell_ignored_statuses(GString *text, const RsSource *source) {
  g_auto(GStrv) statuses = rs_mapping_list_statuses(source);
  g_autoptr(GString) list = g_string_new(NULL);
  guint count = 0;
  for (guint i = 0; statuses[i] && count <= MAX_LISTED; i++) {
    if (!rs_mapping_is_status_ignored(source, statuses[i]))
      continue;
    g_autofree char *status = rs_plain_line(statuses[i], MAX_QUOTED_CHARS);
    if (count++ > 0)
      g_string_append(list, ", ");
    if (count > MAX_LISTED)
      g_string_append(list, "…");
    else
      g_string_append_printf(list, _("“%s”"), status);
  }
  if (count > 0)
    add_sentence(text, _("Rows marked %s will be ignored."), list->str);
}

static void tell_rules(GString *text, const RsRules *rules) {
  g_auto(GStrv) sentences = rs_rules_describe(rules);
  guint count = g_strv_length(sentences);
  /* The room list comes first, and is no house rule. */
  if (rs_inventory_get_list(rs_rules_get_inventory(rules))) {
    add_sentence(text, "%s", sentences[0]);
    count--;
  }
  if (count > 0)
    add_sentence(
        text,
        g_dngettext(GETTEXT_PACKAGE, "%u house rule applies.", "%u house rules apply.", count),
        count);
}

char *rs_preview_describe_reading(const RsPreview *preview, guint file) {
  const RsSource *source = preview->sources->pdata[file];
  const RsReadOptions *reading = rs_source_get_options(source);
  GString *text = g_string_new(NULL);
  /* Until the obstacle is out of the way, it is not settled what is used. */
  g_auto(GStrv) notes = preview->obstacle ? NULL : rs_sources_list_notes(preview->sources);
  for (GStrv note = notes; note && *note; note++)
    add_sentence(text, "%s", *note);
  if (g_strcmp0(rs_read_options_get(reading, "room"), RS_OPTION_PER_FILE) == 0)
    add_sentence(text, "%s",
                 rs_facts_have_other_sheets(rs_source_get_facts(source))
                     ? _("Each sheet counts as one room, named after the sheet.")
                     : _("Each file counts as one room, named after the file."));
  else if (rs_mapping_is_one_room(source))
    add_sentence(text, _("All rows count as one room."));
  if (!preview->is_whole && rs_mapping_has_date_order(source) &&
      rs_mapping_get_date_order(source) == RS_DATE_ORDER_UNKNOWN)
    add_sentence(text, _("These dates are shown day first. The whole file will settle the order, "
                         "or you will be asked."));
  tell_ignored_statuses(text, source);
  if (rs_read_options_has_corrections(reading))
    add_sentence(text, _("Your corrections are in use."));
  tell_rules(text, preview->inputs->rules);
  return g_string_free(text, FALSE);
}

char *rs_preview_describe_plan(const RsPlan *plan) {
  g_autofree char *runs =
      rs_words_counted(g_dngettext(GETTEXT_PACKAGE, "%s run", "%s runs", plan->runs), plan->runs);
  g_autofree char *rounds = rs_words_counted(
      g_dngettext(GETTEXT_PACKAGE, "%s merge round", "%s merge rounds", plan->merge_rounds),
      plan->merge_rounds);
  g_autofree char *memory = g_format_size_full(plan->memory, G_FORMAT_SIZE_IEC_UNITS);
  g_autofree char *scratch = g_format_size(plan->scratch_bytes);
  g_autofree char *chunk = rs_words_count(plan->chunk_rows);

  GString *text = g_string_new(NULL);
  if (plan->scratch_bytes > 0)
    /* Translators: "12 runs", "1 merge round", and two sizes. */
    add_sentence(text,
                 _("This will take %s and %s, with %s of memory and about %s of scratch space."),
                 runs, rounds, memory, scratch);
  else
    add_sentence(text, _("This will take %s and %s, with %s of memory and no scratch space."), runs,
                 rounds, memory);
  if (plan->chunk_rows_lowered)
    add_sentence(text, _("To fit in memory, the chunk size is lowered to %s."), chunk);
  if (plan->fan_in_lowered)
    add_sentence(text, _("To fit in memory, the fan-in is lowered to %u."), plan->fan_in);
  return g_string_free(text, FALSE);
}
