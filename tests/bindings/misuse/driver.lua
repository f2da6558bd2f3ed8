-- Makes one call each time that its scene is loaded, and then ends with an error that says how they went.
local declared, good, bad_values = require("declared"), require("good_values"), require("bad_values")
local names_it = require("names_it")

-- The first two are left to misuse_test.lua, and the others are plain tables.
local SKIPPED = { t = true, _g = true, test = true, contact = true, hit = true }
local HAS_KEYS = { options = true, style = true, filter = true }
local MODULES = {
  world = world, scene = scene, input = input, physics = physics, audio = audio, events = events, game = game,
  view = view, draw = draw, data = data, save = save, nav = nav, fsm = fsm, ui = ui,
}

local cases, done, complaints = {}, 0, 0

-- `attempt` is given the bad value, if there is one. Its error must have one of the `names`.
local function add(label, names, attempt, bad)
  table.insert(cases, { label = label, names = names, attempt = attempt, bad = bad })
end

local function add_each_bad(label, names, attempt)
  for _, bad in ipairs(bad_values) do
    add(label .. " = " .. bad.name, names, attempt, bad)
  end
end

-- Argument 0 is the owner of a method.
local function call(one, index, value)
  local owner = one.is_method and good.owner(one.owner) or MODULES[one.owner]
  local arguments = good.arguments(one)
  arguments[0] = owner
  arguments[index] = value
  local fn = owner[one.name]
  return pcall(function() fn(table.unpack(arguments, one.is_method and 0 or 1, #one.parameters)) end)
end

-- No declaration lists the keys of an option table, so every word is tried.
local function add_keys(one, index, label)
  local newest = world.spawn({}).id
  local function refuses(key)
    local ok, message = call(one, index, { [key] = type })
    for it in world.each("transform") do
      if it.id > newest then it:destroy() end
    end
    return not ok and message:find("no key '" .. key .. "'", 1, true)
  end
  for _, key in ipairs(refuses("nonsense") and declared.words or {}) do
    if not refuses(key) then
      add_each_bad(label .. "." .. key, { key, "argument" }, function(bad) return call(one, index, { [key] = bad }) end)
    end
  end
  return true
end

local function add_parameter(one, index)
  local name = index == 0 and "method" or one.parameters[index].name
  local label = ("%s.%s, %s"):format(one.owner, one.name, name)
  local names = { name == "..." and "argument" or name, good.synonyms[name] }
  add_each_bad(label, names, function(bad) return call(one, index, bad) end)
  if HAS_KEYS[name] then
    add(label, {}, function() return add_keys(one, index, label) end)
  end
end

for _, one in ipairs(declared.functions) do
  if not SKIPPED[one.owner] then
    add(one.owner .. "." .. one.name, {}, function() return call(one, -1) end)
    for index = one.is_method and 0 or 1, #one.parameters do
      add_parameter(one, index)
    end
  end
end

for _, field in ipairs(declared.fields) do
  if not SKIPPED[field.owner] then
    add_each_bad(field.owner .. "." .. field.name, { field.name }, function(bad)
      local owner = MODULES[field.owner] or good.owner(field.owner)
      return pcall(function() owner[field.name] = bad end)
    end)
  end
end

local function run(case)
  game.time_scale = 1
  done = done + 1
  local value = case.bad and case.bad.make()
  local ok, message = case.attempt(value)
  if not ok and not names_it(message, case.names, value) then
    complaints = complaints + 1
    print(case.label .. ": " .. message)
  end
end

local Driver = { has_run = false }

function Driver:run_next(in_draw)
  local case = cases[done + 1]
  if not case then
    error(("%d complaints of %d calls"):format(complaints, done))
  elseif not self.has_run and (case.label:find("^draw") ~= nil) == in_draw then
    self.has_run = true
    run(case)
  end
end

function Driver:update()
  self:run_next(false)
end

function Driver:draw()
  self:run_next(true)
end

return Driver
