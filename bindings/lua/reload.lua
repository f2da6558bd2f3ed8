-- Keeps a record of each Lua file that a game runs, and runs again those that were edited or that need one that was.

---@type Tools
local tools = ...
local next, type, debug = tools.next, tools.type, tools.debug
local objects, merge, writes = tools.load("objects"), tools.load("merge"), tools.load("writes")
local closures = tools.load("closures")

local reload = {}

--- A file is run again in the surroundings that it first had, so that nothing but an edit changes what it makes.
---@class Record
---@field path string
---@field name string What the file is called with.
---@field moment string The clock and math.random as it began,
---@field moments table<string, string> and after each file that it was the first to require.
---@field saves table<string, string> What it read from each slot.
---@field globals table A copy of them, once it had run.
---@field needs table<string, true> The files that it required or read.
---@field slots Slot[]
---@field made (table|function)[] The first is a table of what it returned, and of what it wrote in those slots.

local RESULT = {}

---@type Record[]
local records = {}
---@type table<string, Record> By path, and by each name that it was required as.
local known = {}
--- The files that are running, the innermost last.
---@type {record: Record, watch: Watch, serial: integer}[]
local running = {}
--- During a reload: whether each file that was looked at has changed, and what replaces each old object.
---@type table<string, boolean>?, table<any, any>?
local changed, successors

--- The latest form of each function that a timer has kept although it was replaced.
local latest = tools.set_metatable({}, { __mode = "k" })

local refresh

--- Notes that the running file depends on another, and brings that up to date first.
---@param path string Or a name.
---@param name string? Another name for it.
function reload.need(path, name)
  local record = known[path]
  if record and name then known[name] = record end
  path = record and record.path or path
  if changed then refresh(path) end
  local run = running[#running]
  if run then
    local moment = changed and not run.record.needs[path] and run.record.moments[path]
    if moment then tools.moment(moment) end
    run.record.needs[path] = true
    writes.watch_also(run.watch, tools.modules[path])
  end
end

--- What `save.read` is to give.
---@param slot string
---@param data string
---@return string
function reload.answer(slot, data)
  local saves = running[1] and running[#running].record.saves or {}
  saves[slot] = changed and saves[slot] or data
  return saves[slot]
end

---@param record Record
local function enter(record)
  record.needs = {}
  running[#running + 1] = { record = record, watch = writes.watch(), serial = tools.serial({}) }
end

---@param path string
---@param name string
function reload.enter(path, name)
  enter({ path = path, name = name, moment = tools.moment(), moments = {}, saves = {} })
end

function reload.leave()
  running[#running] = nil
end

--- Tells the files that are waiting for this one what it did.
---@param record Record
local function hand_back(record)
  for _, run in next, running do
    writes.ignore(run.watch, record.slots)
  end
end

--- The innermost file has returned, for the first time.
function reload.finish(result)
  local run, outer = running[#running], running[#running - 1]
  local record = run.record
  record.slots, record.globals = writes.since(run.watch), objects.copy(tools.globals)
  local root = writes.read(record.slots)
  root[RESULT] = result
  record.made = merge.remember(root, run.serial)
  records[#records + 1], known[record.path], known[record.name] = record, record, record
  hand_back(record)
  if outer then
    outer.record.moments[record.path] = tools.moment()
    writes.watch_also(outer.watch, result)
  end
end

--- Runs a file again, and leaves no trace of that but what it returns.
---@param record Record
---@param first table What the last run made its root of.
---@return (table|function)[] made
local function run_again(record, first)
  local moment, state = tools.moment(record.moment), tools.state()
  local guard = debug.getmetatable(tools.globals) -- One that forbids new globals would take these for new.
  tools.set_metatable(tools.globals, guard and { __index = tools.rawget(guard, "__index") })
  writes.unwrite(record.slots)
  enter(record)
  local run = running[#running]
  local result = tools.compile(record.path)(record.name, record.path)
  if type(tools.modules[record.path]) == "table" and result == nil then
    tools.error(record.path .. ":1: this file returned a table, and now returns nothing", 0)
  end
  local root = writes.take_back(record.slots, writes.since(run.watch))
  root[RESULT] = result == nil or result
  for _, slot in next, record.slots do
    if root[slot] == nil then root[slot] = first[slot] end -- What it no longer sets may be in use all the same.
    -- A global that it set to the value which it already had went unnoticed the first time.
    if first[slot] == nil and slot.holder == tools.globals then first[slot] = record.globals[slot.key] end
  end
  reload.leave()
  tools.moment(moment)
  tools.state(state)
  tools.set_metatable(tools.globals, guard)
  return merge.remember(root, run.serial)
end

---@param record Record
local function rerun(record)
  local root, live, known_slots = record.made[1], writes.read(record.slots), #record.slots
  local made = run_again(record, merge.first_contents(root))
  for i = known_slots + 1, #record.slots do
    live[record.slots[i]] = record.slots[i].before
  end
  live[RESULT] = tools.modules[record.path]
  objects.refill(root, live)
  record.made = merge.runs(record.made, made, successors)
  writes.write(record.slots, root)
  hand_back(record)
  tools.modules[record.path] = root[RESULT]
  for name, named in next, known do
    if named == record and tools.loaded[name] ~= nil then tools.loaded[name] = root[RESULT] end
  end
end

---@param path string
---@return boolean changed
function refresh(path)
  if changed[path] == nil then
    local record = known[path]
    changed[path] = tools.is_edited(path)
    for needed in next, record and objects.copy(record.needs) or {} do
      changed[path] = refresh(needed) or changed[path]
    end
    if record and changed[path] then rerun(record) end
  end
  return changed[path]
end

---@param object table|function|thread|userdata
local function replace_in(object)
  if type(object) == "table" then
    for key, value in next, objects.copy(object) do
      if successors[key] then objects.put(object, key, nil) end
      if successors[key] or successors[value] then
        objects.put(object, successors[key] or key, successors[value] or value)
      end
    end
  elseif type(object) == "function" then
    for index, value in next, (objects.upvalues(object)) do
      if successors[value] then debug.setupvalue(object, index, successors[value]) end
    end
  elseif type(object) == "thread" then
    objects.each_local(object, function(level, index, value)
      if successors[value] then debug.setlocal(object, level, index, successors[value]) end
    end)
  end
end

--- Finds successors for those of these functions that were made as the game ran.
---@param candidates any[]
local function renew_closures(candidates)
  local partners, is_new = {}, {}
  for path in next, changed do
    if known[path] and tools.is_edited(path) then
      partners["@" .. path] = closures.compare(path)
      for _, object in next, known[path].made do is_new[object] = true end
    end
  end
  for _, fn in next, candidates do
    local source = type(fn) == "function" and debug.getinfo(fn, "S").source
    if partners[source] and not successors[fn] and not is_new[fn] then
      successors[fn] = closures.renew(fn, partners[source], known[tools.sub(source, 2)].made)
    end
  end
end

--- Runs again every file that has to be.
---@return table<function, function> latest The latest form of each old function that the registry holds.
function reload.all()
  changed, successors = {}, {}
  for i = 1, #records do
    refresh(records[i].path)
  end
  local found = objects.all()
  for _, fn in next, latest do found[#found + 1] = fn end
  renew_closures(found)
  for i = 2, next(successors) and #found or 0 do -- The first is the registry, where timers keep their bodies.
    replace_in(found[i])
  end
  for _, fn in next, debug.getregistry() do
    if type(fn) == "function" then latest[fn] = successors[latest[fn] or fn] or latest[fn] end
  end
  changed, successors = nil, nil
  return latest
end

--- Whether two values are equal, tables by their contents.
---@return boolean
function reload.alike(a, b, seen)
  if merge.same(a, b) or type(a) ~= "table" or type(b) ~= "table" or seen and seen[a] then
    return merge.same(a, b) or type(a) == "table" and type(b) == "table"
  end
  seen = seen or {}
  seen[a] = true
  for _, side in next, { a, b } do
    for key in next, side do
      if not reload.alike(tools.rawget(a, key), tools.rawget(b, key), seen) then return false end
    end
  end
  return true
end

return reload
