#include "terminal.h"

#include "base/platform/platform.h"

#define REDRAW_MS 200
#define ERASE_LINE "\r\033[K"
/* With wrapping off, a line that is too long for the terminal can still be erased. */
#define UNWRAPPED(text) "\033[?7l" text "\033[?7h"

struct RsProgressLine {
  RsProgress *progress;
  GCancellable *stop;
  GPollFD stopped;
  GThread *thread;
};

void rs_terminal_say(FILE *stream, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *raw = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  g_autofree char *valid = g_utf8_make_valid(raw, -1);
  g_autoptr(GString) line = g_string_new(NULL);
  for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
    gunichar character = g_utf8_get_char(at);
    g_string_append_unichar(line, g_unichar_iscntrl(character) && *at != '\n' ? ' ' : character);
  }
  rs_process_print(stream, g_string_append_c(line, '\n')->str);
}

static gpointer redraw(gpointer data) {
  RsProgressLine *line = data;
  while (g_poll(&line->stopped, 1, REDRAW_MS) <= 0) {
    g_autoptr(GArray) phases = rs_progress_get_phases(line->progress);
    if (!phases->len)
      continue;
    const RsPhase *phase = &g_array_index(phases, RsPhase, phases->len - 1);
    g_autofree char *title = rs_phase_get_title(phase);
    g_autofree char *details = rs_phase_describe(phase);
    g_autofree char *text = g_strdup_printf(ERASE_LINE UNWRAPPED("%s %.0f%%: %s"), title,
                                            100 * rs_phase_get_fraction(phase), details);
    rs_process_print(stderr, text);
  }
  rs_process_print(stderr, ERASE_LINE);
  return NULL;
}

RsProgressLine *rs_progress_line_new(RsProgress *progress) {
  if (!rs_process_has_terminal())
    return NULL;
  RsProgressLine *line = g_new0(RsProgressLine, 1);
  line->progress = rs_progress_ref(progress);
  line->stop = g_cancellable_new();
  g_cancellable_make_pollfd(line->stop, &line->stopped);
  line->thread = g_thread_new("roomsort-progress", redraw, line);
  return line;
}

void rs_progress_line_free(RsProgressLine *line) {
  g_cancellable_cancel(line->stop);
  g_thread_join(line->thread);
  g_cancellable_release_fd(line->stop);
  g_object_unref(line->stop);
  rs_progress_unref(line->progress);
  g_free(line);
}
