#include "model/document.h"

#include "model/remembered.h"
#include "model/sample.h"
#include "model/settings.h"
#include "model/task.h"
#include "reading/mapping.h"

#include <glib/gi18n-lib.h>

struct _RsDocument {
  GObject parent_instance;
  RsInputs *inputs; /* ahead of the glance's while a new one is being taken */
  RsGlance *glance;
  RsTaskSlot glancing;
  GError *late_question;
  GPtrArray *monitors;
  gboolean outdated, check_requested, is_table;
};

G_DEFINE_FINAL_TYPE(RsDocument, rs_document, G_TYPE_OBJECT)

enum { CHANGED, FAILED, READY, OUTDATED, N_SIGNALS };
static guint signals[N_SIGNALS];

static void drop_glance(RsDocument *self) {
  rs_task_let_go((GDestroyNotify)rs_glance_free, g_steal_pointer(&self->glance));
}

static gboolean has(const RsSource *source, RsRole role) {
  return rs_source_get_column(source, role) != RS_NO_COLUMN;
}

/* With two of a room, a start and an end, the question for the third is worth asking. */
static gboolean may_hold_bookings(const RsGlance *glance) {
  for (guint i = 0; i < glance->sources->len; i++) {
    const RsSource *source = glance->sources->pdata[i];
    gboolean has_end =
        has(source, RS_ROLE_END) || has(source, RS_ROLE_END_TIME) || has(source, RS_ROLE_DURATION);
    if (has(source, RS_ROLE_ROOM) + has(source, RS_ROLE_START) + has_end >= 2)
      return TRUE;
  }
  return !glance->obstacle;
}

/* Takes `glance`, which is NULL after an `error`. */
static void show_glance(RsDocument *document, RsGlance *glance, const GError *error) {
  g_autoptr(RsDocument) self = g_object_ref(document);
  gboolean check_requested = self->check_requested;
  self->check_requested = FALSE;
  if (glance && !self->glance)
    self->is_table = !may_hold_bookings(glance);
  if (glance) {
    drop_glance(self);
    g_clear_error(&self->late_question);
    self->glance = glance;
  }
  if (self->glance) {
    rs_inputs_free(self->inputs);
    self->inputs = rs_inputs_copy(self->glance->inputs);
    g_signal_emit(self, signals[CHANGED], 0);
  }
  if (!glance)
    g_signal_emit(self, signals[FAILED], 0, error);
  else if (check_requested && !rs_document_get_obstacle(self))
    g_signal_emit(self, signals[READY], 0);
}

typedef struct {
  RsInputs *inputs;
  RsScratch *scratch;
  RsGlance *glance;
} Glancing;

static gboolean read_files(gpointer request, RsViewReader *reader, RsProgress *progress,
                           GError **error) {
  Glancing *glancing = request;
  glancing->glance = rs_glance_take(glancing->inputs, glancing->scratch, progress, error);
  return glancing->glance != NULL;
}

static void on_read(gpointer owner, gpointer request) {
  show_glance(owner, g_steal_pointer(&((Glancing *)request)->glance), NULL);
}

static void on_unreadable(gpointer owner, const GError *error) {
  show_glance(owner, NULL, error);
}

static void clear_glancing(gpointer request) {
  Glancing *glancing = request;
  rs_inputs_free(glancing->inputs);
  rs_task_let_go((GDestroyNotify)rs_scratch_unref, glancing->scratch);
  rs_task_let_go((GDestroyNotify)rs_glance_free, glancing->glance);
}

static void take_glance(RsDocument *self) {
  static const RsTaskKind kind = {sizeof(Glancing), read_files, on_read, clear_glancing,
                                  .failed = on_unreadable};
  const char *folder = rs_settings_get_tuning(rs_settings_get_default()).temp_dir;
  /* The last one may be stuck on a slow disk, so this does not wait for it. */
  rs_task_cancel(&self->glancing);
  rs_task_start(&self->glancing, &kind, self, NULL,
                &(Glancing){rs_inputs_copy(self->inputs), rs_scratch_new(folder)});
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

static void finalize(GObject *object) {
  RsDocument *self = RS_DOCUMENT(object);
  rs_task_cancel(&self->glancing);
  g_clear_error(&self->late_question);
  g_ptr_array_unref(self->monitors);
  drop_glance(self);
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
                          G_CALLBACK(take_glance), self, G_CONNECT_SWAPPED);
}

RsDocument *rs_document_new(GFile *const *files, guint n_files) {
  RsDocument *self = g_object_new(RS_TYPE_DOCUMENT, NULL);
  self->inputs = rs_inputs_new(files, n_files);
  take_glance(self);
  for (guint i = 0; i < self->inputs->n_files; i++)
    if (!rs_is_sample(self->inputs->files[i].file))
      watch(self, self->inputs->files[i].file);
  return self;
}

const RsGlance *rs_document_get_glance(RsDocument *self) {
  return self->glance;
}

const GError *rs_document_get_obstacle(RsDocument *self) {
  return self->late_question || !self->glance || self->is_table ? self->late_question
                                                                : self->glance->obstacle;
}

gboolean rs_document_is_table(RsDocument *self) {
  return self->is_table;
}

void rs_document_set_table(RsDocument *self, gboolean is_table) {
  self->is_table = is_table;
  self->check_requested = FALSE;
  g_clear_error(&self->late_question);
}

char *rs_document_get_title(RsDocument *self) {
  guint count = self->inputs->n_files;
  if (count > 1)
    return g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "%u file", "%u files", count), count);
  g_autofree char *name = g_file_get_basename(self->inputs->files[0].file);
  return g_filename_display_name(name ? name : "");
}

RsReadOptions *rs_document_copy_reading(RsDocument *self, guint file) {
  return rs_read_options_copy(self->inputs->files[file].reading);
}

static gboolean gives_other_columns(const RsReadOptions *a, const RsReadOptions *b) {
  static const char *const options[] = {"sheet", "delimiter", "header", "no-header"};
  for (guint i = 0; i < G_N_ELEMENTS(options); i++)
    if (g_strcmp0(rs_read_options_get(a, options[i]), rs_read_options_get(b, options[i])) != 0)
      return TRUE;
  return FALSE;
}

/* Corrections belong to a header, and this file may now have another. */
static void start_afresh(RsInput *input) {
  rs_read_options_drop_corrections(input->reading);
  rs_read_options_set(input->reading, "date-order", NULL, NULL);
  rs_read_options_set(input->reading, "decimal", NULL, NULL);
  input->recall = TRUE;
}

static void forget_rules_if_empty(RsInputs *inputs) {
  g_auto(GStrv) sentences = inputs->rules ? rs_rules_describe(inputs->rules) : NULL;
  if (sentences && !sentences[0])
    g_clear_pointer(&inputs->rules, rs_rules_unref);
}

static void share_corrections(RsDocument *self, guint file) {
  g_autofree char *header = rs_mapping_get_fingerprint(self->glance->sources->pdata[file]);
  for (guint other = 0; header && other < self->inputs->n_files; other++) {
    g_autofree char *its_header = rs_mapping_get_fingerprint(self->glance->sources->pdata[other]);
    if (other != file && g_strcmp0(header, its_header) == 0)
      rs_read_options_copy_corrections(self->inputs->files[other].reading,
                                       self->inputs->files[file].reading);
  }
}

void rs_document_correct(RsDocument *self, guint file, const RsReadOptions *reading) {
  RsInput *input = &self->inputs->files[file];
  g_autoptr(RsReadOptions) before = input->reading;
  input->reading = rs_read_options_copy(reading);
  if (gives_other_columns(before, reading)) {
    start_afresh(input);
    forget_rules_if_empty(self->inputs);
  } else if (!input->recall) {
    rs_remember_corrections(self->glance->sources->pdata[file], reading);
    share_corrections(self, file);
  }
  take_glance(self);
}

void rs_document_set_option(RsDocument *self, guint file, const char *option, const char *value) {
  g_autoptr(RsReadOptions) reading = rs_document_copy_reading(self, file);
  g_autoptr(GError) error = NULL;
  if (rs_read_options_set(reading, option, value, &error))
    rs_document_correct(self, file, reading);
  else
    g_signal_emit(self, signals[FAILED], 0, error);
}

void rs_document_set_rules(RsDocument *self, RsRules *rules) {
  g_clear_pointer(&self->inputs->rules, rs_rules_unref);
  self->inputs->rules = rs_rules_ref(rules);
  for (guint file = 0; file < self->inputs->n_files; file++)
    rs_remember_rules(self->glance->sources->pdata[file], rules);
  take_glance(self);
}

void rs_document_ask(RsDocument *self, const GError *question) {
  g_clear_error(&self->late_question);
  self->late_question = g_error_copy(question);
  g_signal_emit(self, signals[CHANGED], 0);
}

void rs_document_answer(RsDocument *self, const char *value) {
  const RsQuestion *question = rs_error_get_question(rs_document_get_obstacle(self));
  self->check_requested = self->late_question != NULL;
  for (guint file = 0; file < self->inputs->n_files; file++)
    if (question->file == file || question->file == RS_EVERY_FILE)
      rs_document_set_option(self, file, question->option, value);
}

gboolean rs_document_is_outdated(RsDocument *self) {
  return self->outdated;
}

void rs_document_catch_up(RsDocument *self) {
  if (!self->outdated)
    return;
  self->outdated = FALSE;
  for (guint file = 0; self->glance && file < self->inputs->n_files; file++)
    if (rs_source_get_header(self->glance->sources->pdata[file]))
      start_afresh(&self->inputs->files[file]);
  take_glance(self);
}

void rs_document_request_check(RsDocument *self) {
  rs_document_catch_up(self);
  if (rs_task_is_busy(&self->glancing))
    self->check_requested = TRUE;
  else if (self->glance && !rs_document_get_obstacle(self))
    g_signal_emit(self, signals[READY], 0);
}
