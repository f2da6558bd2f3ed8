-- Wrong types, numbers out of all range, and things that have ended.
local function dead()
  local it = world.spawn({ sprite = {} })
  local sprite = it.sprite
  it:destroy()
  return it, sprite
end

local function nested()
  local outer = {}
  for _ = 1, 300 do
    outer = { outer }
  end
  return outer
end

local function looped()
  local loop = {}
  loop[1] = loop
  return loop
end

local bad = {
  { name = "nil", make = function() return nil end },
  { name = "a function", make = function() return type end },
  { name = "a dead entity", make = function() return (dead()) end },
  { name = "a dead component", make = function() return (select(2, dead())) end },
  { name = "a deep table", make = nested },
  { name = "a table in itself", make = looped },
}

local plain = {
  ["true"] = true, NaN = 0 / 0, inf = math.huge, ["-inf"] = -math.huge, ["1e300"] = 1e300, ["1e-300"] = 1e-300,
  ["the least integer"] = math.mininteger, ["2^31 - 1"] = 0x7fffffff, ["a million"] = 1e6, ["-1"] = -1, ["0"] = 0,
  ["no text"] = "", ["broken text"] = "%s%n\0\xff", ["long text"] = ("x"):rep(5000),
  ["an empty table"] = {}, ["four NaNs"] = { 0 / 0, 0 / 0, 0 / 0, 0 / 0 }, ["two huge numbers"] = { 1e300, -1e300 },
  ["four large numbers"] = { -1e6, -1e6, 1e9, 1e9 },
}
for name, value in pairs(plain) do
  table.insert(bad, { name = name, make = function() return value end })
end

return bad
