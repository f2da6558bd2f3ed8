-- The functions of tests, and the global ones. Each call has a fresh game, which t.replay needs.
local declared, good, bad_values = require("declared"), require("good_values"), require("bad_values")
local names_it = require("names_it")

-- What these say when they are called well and the answer is no.
local VERDICTS = { equal = "expected", near = "give or take", ok = "expected a true", fails = "expected an error" }

-- Some values are good ones here: a large count would be obeyed for hours, and a function is called.
local function make_harmless(parameter, value)
  if parameter == "ticks" and type(value) == "number" and value >= 1e6 and value < 2 ^ 31 then
    return 100
  end
  return parameter == "fn" and value == type and os.time or value
end

local function call(t, one, index, value)
  local arguments = good.arguments(one)
  arguments[index] = value
  local fn = one.owner == "t" and t[one.name] or _G[one.name]
  local function attempt() fn(table.unpack(arguments, 1, #one.parameters)) end
  if one.name == "wait" then
    return pcall(function() world.spawn({}):coroutine(attempt) end)
  end
  return pcall(attempt)
end

local function add(one, index, bad)
  local parameter = one.parameters[index].name
  test(("%s, %s = %s"):format(one.name, parameter, bad.name), function(t)
    local value = make_harmless(parameter, bad.make())
    local ok, message = call(t, one, index, value)
    local names = { parameter == "..." and "argument" or parameter, VERDICTS[one.name] }
    t.ok(ok or names_it(message, names, value), message)
    t.step(2)
  end)
end

for _, one in ipairs(declared.functions) do
  for index = 1, (one.owner == "t" or one.owner == "_g") and #one.parameters or 0 do
    for _, bad in ipairs(bad_values) do
      add(one, index, bad)
    end
  end
end
