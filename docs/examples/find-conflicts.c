/* Checks a small bookings file, answers a question about it, and prints what was found. */
#include <locale.h>
#include <roomsort/roomsort.h>

static const char bookings[] = "Room,Date,Start,End,Subject\n"
                               "Hall,03/04/2024,09:00,10:00,Choir\n"
                               "Studio,03/04/2024,09:00,noonish,Podcast\n"
                               "Hall,03/04/2024,10:05,11:00,Yoga\n";

static void show_progress(const RoomsortProgress *progress, gpointer data) {
  g_print("%s: %.0f%%\n", progress->phase, 100 * progress->fraction);
}

static RoomsortResult *check_file(const char *path, GError **error) {
  g_autoptr(RoomsortCheck) check = roomsort_check_new(NULL);
  roomsort_check_add_file(check, path);
  roomsort_check_add_rule(check, "gap", "10", NULL);
  roomsort_check_set_progress_func(check, show_progress, NULL);

  RoomsortResult *result;
  const RoomsortQuestion *question;
  while (!(result = roomsort_check_run(check, NULL, error)) &&
         (question = roomsort_check_get_question(check))) {
    g_clear_error(error);
    /* A real program would let its user choose. */
    g_print("%s\n> %s\n", question->text, question->labels[0]);
    if (!roomsort_check_answer(check, question->values[0], error))
      break;
  }
  return result;
}

static void print_result(RoomsortResult *result, GError **error) {
  g_print("%s\n", roomsort_result_get_summary(result));
  const RoomsortConflict *conflict;
  for (guint64 i = 0; (conflict = roomsort_result_read_conflict(result, i, error)); i++)
    g_print("Conflict %" G_GUINT64_FORMAT ", %s: %s\n", conflict->group, conflict->room,
            conflict->row->cells[4]);
  const RoomsortProblem *problem;
  for (guint64 i = 0; !*error && (problem = roomsort_result_read_problem(result, i, error)); i++)
    g_print("Row %" G_GUINT64_FORMAT ": %s\n", problem->row->number, problem->reason);
}

int main(void) {
  setlocale(LC_ALL, "");
  g_autoptr(GError) error = NULL;
  g_autoptr(GFileIOStream) stream = NULL;
  g_autoptr(GFile) file = g_file_new_tmp("bookings-XXXXXX.csv", &stream, &error);
  g_clear_object(&stream);
  if (file && g_file_set_contents(g_file_peek_path(file), bookings, -1, &error)) {
    g_autoptr(RoomsortResult) result = check_file(g_file_peek_path(file), &error);
    if (result)
      print_result(result, &error);
    g_file_delete(file, NULL, NULL);
  }
  if (error)
    g_printerr("%s\n", error->message);
  return error ? 1 : 0;
}
