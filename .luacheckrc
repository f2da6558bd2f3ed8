std = "lua54"
max_line_length = 120
exclude_files = { "build*/**" }
read_globals = {
  "audio", "data", "draw", "events", "fsm", "input", "nav", "physics", "save", "scene", "ui", "view", "wait", "world",
  math = { fields = { "atan2", "cosh", "frexp", "ldexp", "log10", "pow", "sinh", "tanh" } },
  game = {
    other_fields = true,
    fields = { state = { read_only = false, other_fields = true }, time_scale = { read_only = false } },
  },
}
files["**/*_test.lua"] = { read_globals = { "test" } }
files["tests/compatibility/format*/**"] = { unused_args = false } -- These may never be edited.
files["benchmarks/love*/**"] = { std = "luajit+love" }
