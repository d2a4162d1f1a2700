#include "model/document.h"

#include "model/remembered.h"
#include "model/sample.h"
#include "model/settings.h"
#include "model/task.h"

#include <glib/gi18n-lib.h>

struct _RsDocument {
  GObject parent_instance;
  RsInputs *inputs; /* ahead of the preview's while a new one is being taken */
  RsPreview *preview;
  RsTaskSlot opening, surveying;
  GError *late_question;
  GPtrArray *monitors;
  gboolean outdated, check_requested, is_table;
};

G_DEFINE_FINAL_TYPE(RsDocument, rs_document, G_TYPE_OBJECT)

enum { CHANGED, FAILED, READY, OUTDATED, N_SIGNALS };
static guint signals[N_SIGNALS];

static void drop_preview(RsDocument *self) {
  rs_task_let_go((GDestroyNotify)rs_preview_free, g_steal_pointer(&self->preview));
}

static gboolean has(const RsSource *source, RsRole role) {
  return rs_source_get_column(source, role) != RS_NO_COLUMN;
}

/* Two columns of dates side by side, with no names to say that they are something else. */
static gboolean has_unnamed_span(const RsSource *source) {
  const RsFacts *facts = rs_source_get_facts(source);
  for (guint i = facts->header.row ? facts->header.row->n_cells : 0;
       i + 1 < facts->header.n_columns; i++)
    if (rs_column_holds_dates(&facts->columns[i]) && rs_column_holds_moments(&facts->columns[i]) &&
        rs_column_holds_dates(&facts->columns[i + 1]) &&
        rs_column_holds_moments(&facts->columns[i + 1]))
      return TRUE;
  return FALSE;
}

/* With two of a room, a start and an end, the question for the third is worth asking. A form
 * that has a name, such as a timetable in periods, is refused by it. */
static gboolean may_hold_bookings(const RsPreview *preview) {
  for (guint i = 0; i < preview->sources->len; i++) {
    const RsSource *source = preview->sources->pdata[i];
    gboolean has_end = rs_roles_have_end(&rs_source_get_reading(source)->roles);
    if (has(source, RS_ROLE_ROOM) +
                (has(source, RS_ROLE_START) ||
                 rs_reading_is_undated(rs_source_get_reading(source))) +
                has_end >=
            2 ||
        rs_source_get_reading(source)->has_unread_form || has_unnamed_span(source))
      return TRUE;
  }
  return !preview->obstacle;
}

static void survey_if_needed(RsDocument *self);
static void remember_rules(RsDocument *self);
static void watch_files(RsDocument *self);

/* Takes `preview`, which is NULL after an `error`. */
static void show_preview(RsDocument *document, RsPreview *preview, const GError *error) {
  g_autoptr(RsDocument) self = g_object_ref(document);
  gboolean check_requested = self->check_requested;
  self->check_requested = FALSE;
  if (preview && !self->preview)
    self->is_table = !may_hold_bookings(preview);
  if (preview) {
    drop_preview(self);
    g_clear_error(&self->late_question);
    self->preview = preview;
  }
  if (self->preview) {
    const RsRules *rules = self->preview->inputs->rules;
    gboolean has_new_list = rules != self->inputs->rules && rs_rules_get_list_path(rules);
    gboolean opens_folder = self->preview->inputs->left_out != self->inputs->left_out;
    rs_inputs_free(self->inputs);
    self->inputs = rs_inputs_copy(self->preview->inputs);
    if (has_new_list)
      remember_rules(self);
    if (opens_folder)
      watch_files(self);
    g_signal_emit(self, signals[CHANGED], 0);
  }
  if (!preview)
    g_signal_emit(self, signals[FAILED], 0, error);
  else if (check_requested && !rs_document_get_obstacle(self))
    g_signal_emit(self, signals[READY], 0);
  else
    survey_if_needed(self);
}

typedef struct {
  RsInputs *inputs;
  RsScratch *scratch;
  GPtrArray *sources; /* to survey; or NULL */
  RsPreview *preview;
} Request;

static gboolean read_files(gpointer data, RsViewReader *reader, RsProgress *progress,
                           GError **error) {
  Request *request = data;
  request->preview =
      request->sources
          ? rs_preview_survey(request->inputs, request->sources, request->scratch, progress)
          : rs_preview_take(request->inputs, request->scratch, progress, error);
  return request->preview != NULL;
}

static void on_read(gpointer owner, gpointer request) {
  show_preview(owner, g_steal_pointer(&((Request *)request)->preview), NULL);
}

static void on_unreadable(gpointer owner, const GError *error) {
  show_preview(owner, NULL, error);
}

static void clear_request(gpointer data) {
  Request *request = data;
  rs_inputs_free(request->inputs);
  rs_task_let_go((GDestroyNotify)rs_scratch_unref, request->scratch);
  rs_task_let_go((GDestroyNotify)g_ptr_array_unref, request->sources);
  rs_task_let_go((GDestroyNotify)rs_preview_free, request->preview);
}

/* The last one may be stuck on a slow disk, so nothing waits for it. */
static void stop_reading(RsDocument *self) {
  rs_task_cancel(&self->opening);
  rs_task_cancel(&self->surveying);
}

static void start_reading(RsDocument *self, RsTaskSlot *slot, GPtrArray *sources) {
  static const RsTaskKind kind = {sizeof(Request), read_files, on_read, clear_request,
                                  .failed = on_unreadable};
  const char *folder = rs_settings_get_tuning(rs_settings_get_default()).temp_dir;
  stop_reading(self);
  rs_task_start(slot, &kind, self, NULL,
                &(Request){rs_inputs_copy(self->inputs), rs_scratch_new(folder), sources});
}

static void take_preview(RsDocument *self) {
  start_reading(self, &self->opening, NULL);
}

static void survey_if_needed(RsDocument *self) {
  if (self->preview && self->preview->is_hasty && !self->is_table && !self->late_question &&
      !rs_task_is_busy(&self->opening) && !rs_task_is_busy(&self->surveying))
    start_reading(self, &self->surveying, g_ptr_array_ref(self->preview->sources));
}

static void on_file_event(RsDocument *self, GFile *file, GFile *other, GFileMonitorEvent event) {
  if (event != G_FILE_MONITOR_EVENT_CHANGES_DONE_HINT)
    return;
  self->outdated = TRUE;
  g_signal_emit(self, signals[OUTDATED], 0);
}

static void watch(RsDocument *self, GFile *file) {
  GFileMonitor *monitor = g_file_monitor_file(file, G_FILE_MONITOR_NONE, NULL, NULL);
  if (!monitor)
    return;
  g_signal_connect_object(monitor, "changed", G_CALLBACK(on_file_event), self, G_CONNECT_SWAPPED);
  g_ptr_array_add(self->monitors, monitor);
}

static void watch_files(RsDocument *self) {
  g_ptr_array_set_size(self->monitors, 0);
  for (guint i = 0; i < self->inputs->n_files; i++)
    if (!rs_is_sample(self->inputs->files[i].file))
      watch(self, self->inputs->files[i].file);
}

static void finalize(GObject *object) {
  RsDocument *self = RS_DOCUMENT(object);
  stop_reading(self);
  g_clear_error(&self->late_question);
  g_ptr_array_unref(self->monitors);
  drop_preview(self);
  rs_inputs_free(self->inputs);
  G_OBJECT_CLASS(rs_document_parent_class)->finalize(object);
}

static guint add_signal(const char *name, GType argument) {
  return g_signal_new(name, RS_TYPE_DOCUMENT, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                      argument == G_TYPE_NONE ? 0 : 1, argument);
}

static void rs_document_class_init(RsDocumentClass *class) {
  G_OBJECT_CLASS(class)->finalize = finalize;
  signals[CHANGED] = add_signal("changed", G_TYPE_NONE);
  signals[FAILED] = add_signal("failed", G_TYPE_ERROR);
  signals[READY] = add_signal("ready", G_TYPE_NONE);
  signals[OUTDATED] = add_signal("outdated", G_TYPE_NONE);
}

static void rs_document_init(RsDocument *self) {
  self->monitors = g_ptr_array_new_with_free_func(g_object_unref);
  g_signal_connect_object(rs_settings_get_default(), "notify::scratch-folder",
                          G_CALLBACK(take_preview), self, G_CONNECT_SWAPPED);
}

RsDocument *rs_document_new(GFile *const *files, guint n_files) {
  RsDocument *self = g_object_new(RS_TYPE_DOCUMENT, NULL);
  self->inputs = rs_inputs_new(files, n_files);
  take_preview(self);
  watch_files(self);
  return self;
}

const RsPreview *rs_document_get_preview(RsDocument *self) {
  return self->preview;
}

const GError *rs_document_get_obstacle(RsDocument *self) {
  return self->late_question || !self->preview || self->is_table ? self->late_question
                                                                 : self->preview->obstacle;
}

gboolean rs_document_is_table(RsDocument *self) {
  return self->is_table;
}

void rs_document_set_table(RsDocument *self, gboolean is_table) {
  self->is_table = is_table;
  self->check_requested = FALSE;
  g_clear_error(&self->late_question);
  rs_task_cancel(&self->surveying);
  survey_if_needed(self);
}

char *rs_document_get_title(RsDocument *self) {
  guint count = self->inputs->n_files;
  if (count > 1)
    return g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "%u file", "%u files", count), count);
  g_autofree char *name = g_file_get_basename(self->inputs->files[0].file);
  return g_filename_display_name(name ? name : "");
}

RsReadOptions *rs_document_copy_reading(RsDocument *self, guint source) {
  return rs_inputs_copy_reading(self->inputs, source);
}

static gboolean gives_other_columns(const RsReadOptions *a, const RsReadOptions *b) {
  static const char *const options[] = {"sheet", "delimiter", "header", "no-header"};
  for (guint i = 0; i < G_N_ELEMENTS(options); i++)
    if (g_strcmp0(rs_read_options_get(a, options[i]), rs_read_options_get(b, options[i])) != 0)
      return TRUE;
  return FALSE;
}

/* What was said of a file's cells need not hold for those that it has now. */
static void start_afresh(RsInputFile *input) {
  static const char *const options[] = {"date-order", "decimal", "year", "repeat"};
  for (guint i = 0; i < G_N_ELEMENTS(options); i++)
    rs_read_options_set(input->reading, options[i], NULL, NULL);
}

static void forget_rules_if_empty(RsInputs *inputs) {
  g_auto(GStrv) sentences = inputs->rules ? rs_rules_describe(inputs->rules) : NULL;
  if (sentences && !sentences[0])
    g_clear_pointer(&inputs->rules, rs_rules_unref);
}

static void remember_rules(RsDocument *self) {
  for (guint i = 0; i < self->preview->sources->len; i++)
    rs_remember_rules(self->preview->sources->pdata[i], self->inputs->rules);
}

void rs_document_correct(RsDocument *self, guint source, const RsReadOptions *reading) {
  RsInputFile *input = rs_inputs_get_file(self->inputs, source);
  gboolean has_other_columns = gives_other_columns(input->reading, reading);
  rs_inputs_set_reading(self->inputs, source, reading);
  if (has_other_columns) {
    start_afresh(input);
    forget_rules_if_empty(self->inputs);
  } else {
    rs_inputs_remember(self->inputs, source);
  }
  take_preview(self);
}

static gboolean set_for_all(RsDocument *self, const char *option, const char *value,
                            GError **error) {
  if (!rs_inputs_set_option(self->inputs, RS_EVERY_FILE, option, value, error))
    return FALSE;
  if (rs_rules_is_option(option))
    remember_rules(self);
  else
    for (guint i = 0; i < self->preview->sources->len; i++)
      rs_inputs_remember(self->inputs, i);
  take_preview(self);
  return TRUE;
}

static gboolean set_for_one(RsDocument *self, guint source, const char *option, const char *value,
                            GError **error) {
  g_autoptr(RsReadOptions) reading = rs_document_copy_reading(self, source);
  if (!rs_read_options_set(reading, option, value, error))
    return FALSE;
  rs_document_correct(self, source, reading);
  return TRUE;
}

void rs_document_set_option(RsDocument *self, guint source, const char *option, const char *value) {
  g_autoptr(GError) error = NULL;
  if (!(source == RS_EVERY_FILE || rs_rules_is_option(option)
            ? set_for_all(self, option, value, &error)
            : set_for_one(self, source, option, value, &error)))
    g_signal_emit(self, signals[FAILED], 0, error);
}

void rs_document_set_rules(RsDocument *self, RsRules *rules) {
  g_clear_pointer(&self->inputs->rules, rs_rules_unref);
  self->inputs->rules = rs_rules_ref(rules);
  remember_rules(self);
  take_preview(self);
}

void rs_document_ask(RsDocument *self, const GError *question) {
  guint source = rs_error_get_question(question)->file;
  g_clear_error(&self->late_question);
  /* The job has met a sheet that was not there for the preview. */
  if (source != RS_EVERY_FILE && source >= self->preview->sources->len) {
    self->outdated = self->check_requested = TRUE;
    rs_document_catch_up(self);
    return;
  }
  self->late_question = g_error_copy(question);
  g_signal_emit(self, signals[CHANGED], 0);
}

void rs_document_answer(RsDocument *self, const char *value) {
  const RsQuestion *question = rs_error_get_question(rs_document_get_obstacle(self));
  self->check_requested = self->late_question != NULL;
  /* A sort has one table for each file. */
  guint source = self->is_table && question->file != RS_EVERY_FILE
                     ? rs_preview_find_source(self->preview, question->file)
                     : question->file;
  rs_document_set_option(self, source, question->option, value);
}

gboolean rs_document_is_outdated(RsDocument *self) {
  return self->outdated;
}

void rs_document_catch_up(RsDocument *self) {
  if (!self->outdated) {
    survey_if_needed(self);
    return;
  }
  self->outdated = FALSE;
  for (guint i = 0; self->preview && i < self->preview->sources->len; i++)
    if (rs_source_get_header(self->preview->sources->pdata[i]))
      start_afresh(rs_inputs_get_file(self->inputs, i));
  take_preview(self);
}

void rs_document_request_check(RsDocument *self) {
  if (self->outdated)
    rs_document_catch_up(self);
  if (rs_task_is_busy(&self->opening)) {
    self->check_requested = TRUE;
  } else if (self->preview && !rs_document_get_obstacle(self)) {
    /* The job makes its own. */
    rs_task_cancel(&self->surveying);
    g_signal_emit(self, signals[READY], 0);
  }
}
