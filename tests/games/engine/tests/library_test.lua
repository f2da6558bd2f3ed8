test("the older functions of math are right", function(t)
  for _, x in ipairs({ -30, -2.5, -0.3, 1e-9, 0.9, 1, 4 }) do
    local up, down = math.exp(x), math.exp(-x)
    t.near(math.cosh(x) / (up + down), 0.5, 1e-15)
    t.near(math.sinh(x) / (up + down), (up - down) / (up + down) / 2, 1e-15)
    t.near(math.tanh(x), (up - down) / (up + down), 1e-15)
  end
  t.equal({ math.sinh(1e-20), math.tanh(-1e9), math.cosh(710) < math.huge }, { 1e-20, -1, true })
  t.equal({ math.frexp(48) }, { 0.75, 6 })
  t.equal({ math.ldexp(0.75, 6), math.ldexp(1, math.maxinteger), math.log10(1000) }, { 48, math.huge, 3 })
  t.near(math.atan2(1, -1), 0.75 * math.pi, 1e-15)
  t.near(math.tan(math.asin(0.6)), 0.75, 1e-15)
  t.near(math.acos(0.5), math.pi / 3, 1e-15)
end)

local BAD = table.pack(nil, true, 0 / 0, math.huge, -1, math.mininteger, "", "%\0\255", {}, type)

-- Tries every pair of bad values as its first two arguments, and counts the errors.
local function misuse(t, name, fn)
  local refused = 0
  for i = 0, BAD.n * BAD.n - 1 do
    local ok, message = pcall(fn, BAD[i // BAD.n + 1], BAD[i % BAD.n + 1])
    t.ok(ok or type(message) == "string", name)
    refused = refused + (ok and 0 or 1)
  end
  return refused
end

test("Lua's library, much of which is the engine's own, takes or refuses any value", function(t)
  local refused = 0
  for _, library in ipairs({ coroutine, debug, math, os, string, table, utf8 }) do
    for name, fn in pairs(library) do
      -- Yielding would end this test.
      if type(fn) == "function" and fn ~= coroutine.yield then refused = refused + misuse(t, name, fn) end
    end
  end
  for _, name in ipairs({ "collectgarbage", "getmetatable", "load", "next", "pairs", "require", "tostring", "wait" }) do
    refused = refused + misuse(t, name, _G[name])
  end
  t.ok(refused > 5000)
end)

test("so do the functions for tests", function(t)
  for name, fn in pairs(t) do
    local takes_nothing = name == "draw_calls" or name == "snapshot"
    t.equal(misuse(t, name, fn) == 0, takes_nothing, name)
  end
end)
