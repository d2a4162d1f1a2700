#include "export/reveal.h"

#include "base/platform/windows-shell.h"

void rs_reveal_link(GtkWindow *parent, const char *uri) {
  rs_shell_open(uri);
}

void rs_reveal_open(GtkWindow *parent, GFile *file) {
  rs_shell_open(g_file_peek_path(file));
}

void rs_reveal_in_folder(GtkWindow *parent, GFile *file) {
  rs_shell_reveal(g_file_peek_path(file));
}
