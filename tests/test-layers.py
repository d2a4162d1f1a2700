"""The lint stage's check of includes, on small made-up projects."""

import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

CHECK = Path(__file__).resolve().parent.parent / ".ci/check_layers.py"
HEADERS = ["core/base/a.h", "core/table/a.h", "ui/one/a.h", "ui/two/a.h", "ui/three/a.h"]


def including(*names):
    return "".join(f'#include "{name}"\n' for name in names)


class Layers(unittest.TestCase):
    def check(self, files, *expected):
        order = {"core/meson.build": "subdir('base')\nsubdir('table')\n"}
        with tempfile.TemporaryDirectory() as project:
            for name, text in (order | dict.fromkeys(HEADERS, "") | files).items():
                Path(project, name).parent.mkdir(parents=True, exist_ok=True)
                Path(project, name).write_text(text)
            run = subprocess.run([sys.executable, CHECK, project], capture_output=True, text=True)
        self.assertEqual((run.stderr, run.returncode), ("", 1 if expected else 0))
        for line, part in zip(run.stdout.splitlines(), expected, strict=True):
            self.assertIn(part, line)

    def test_downwards(self):
        self.check(
            {
                "app/main.c": including("one/a.h", "table/a.h", "generated.h"),
                "ui/one/a.c": including("two/a.h", "base/a.h"),
                "core/table/a.c": including("base/a.h", "table/formats/a.h"),
                "core/table/formats/a.h": including("table/a.h"),
            }
        )

    def test_upwards(self):
        self.check({"core/base/a.c": including("table/a.h")}, "core/base may not include")
        self.check({"core/base/a.c": including("../table/a.h")}, "core/base may not include")
        self.check({"core/table/a.c": including("one/a.h")}, "core may not include ui/one/a.h")
        self.check({"lib/a.c": including("one/a.h")}, "lib may not include")
        self.check({"core/table/a.c": "#include <gtk/gtk.h>\n"}, "only the window")

    def test_circles(self):
        ring = {"one": "two", "two": "three", "three": "one"}
        self.check({f"ui/{a}/a.c": including(f"{b}/a.h") for a, b in ring.items()}, "each other")
        self.check(
            {
                "core/table/in/a.h": including("table/out/a.h"),
                "core/table/out/a.h": including("table/in/a.h"),
            },
            "core/table/in and core/table/out include each other",
        )

    def test_the_system(self):
        text = '#include <unistd.h>\n/* errno */ f("strsep(", memmem(a));\n'
        self.check({"core/base/platform/posix.c": text})
        self.check({"core/base/platform/platform.h": text}, "<unistd.h>", "memmem")
        self.check({"ui/one/a.c": text}, "<unistd.h>", "memmem")

    def test_long(self):
        for text in ["unsigned long a;", "a = 1UL << b;", "a = 0xffL;", "lround(a);", "qsort(a);"]:
            self.check({"core/base/a.c": text}, "is not portable")
        self.check({"core/base/a.c": "/* long */ a = llround(is_long) + 1ULL + UTF16L;"})


if __name__ == "__main__":
    unittest.main()
