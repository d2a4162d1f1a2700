"""A peer: reads the workbook that is named with calamine, through Polars."""

import json
import sys

import polars

rooms = polars.read_excel(sys.argv[1], engine="calamine")["Room"]
print(json.dumps({"checked": len(rooms), "rooms": rooms.n_unique()}))
