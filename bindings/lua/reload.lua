-- Keeps a record of each Lua file that a game runs, and runs again those that were edited or that need one that was.

---@type Tools
local tools = ...
local next, type, debug = tools.next, tools.type, tools.debug
local objects, merge = tools.load("objects"), tools.load("merge")

local reload = {}

---@class Record
---@field path string
---@field name string What the file is called with.
---@field random string The state of math.random when it first ran, so that what it draws is not taken for an edit.
---@field needs table<string, true> The files that it required or read.
---@field hidden table<string, any[]> For each global that it set, a list of what that was before.
---@field made (table|function)[] The first is a table of what it returned and of those globals.

local RESULT = {}

---@type Record[]
local records = {}
---@type table<string, Record> By path, and by each name that it was required as.
local known = {}
--- The files that are running, the innermost last.
local running = {}
--- During a reload: whether each file that was looked at has changed, and what replaces each old object.
---@type table<string, boolean>?, table<any, any>?
local changed, successors

local refresh

--- Notes that the running file depends on another, and brings that up to date first.
---@param path string Or a name.
---@param name string? Another name for it.
function reload.need(path, name)
  local record = known[path]
  if record and name then known[name] = record end
  path = record and record.path or path
  if running[1] then running[#running].needs[path] = true end
  if changed then refresh(path) end
end

---@param path string
---@param name string
function reload.enter(path, name)
  running[#running + 1] = {
    path = path, name = name, needs = {}, random = tools.random(),
    globals = objects.copy(tools.globals), serial = tools.serial({}),
  }
end

function reload.leave()
  running[#running] = nil
end

--- What the innermost file has made.
---@return Record
local function describe(result)
  local run = running[#running]
  local root, hidden = { [RESULT] = result }, {}
  for name, value in next, tools.globals do
    if not merge.same(value, run.globals[name]) then
      root[name], hidden[name] = value, { run.globals[name] }
    end
  end
  return {
    path = run.path, name = run.name, random = run.random, needs = run.needs, hidden = hidden,
    made = merge.remember(root, run.serial),
  }
end

--- Keeps the files that are still running from taking another's globals for their own.
---@param record Record
local function claim_globals(record)
  for _, run in next, running do
    for name in next, record.hidden do
      run.globals[name] = tools.rawget(tools.globals, name)
    end
  end
end

--- The innermost file has returned, for the first time.
function reload.finish(result)
  local record = describe(result)
  claim_globals(record)
  records[#records + 1], known[record.path], known[record.name] = record, record, record
end

--- Runs a file as it was first run, with none of its own globals set.
---@param record Record
---@return Record
local function run_again(record)
  local random = tools.random()
  tools.random(record.random)
  for name, before in next, record.hidden do
    tools.rawset(tools.globals, name, before[1])
  end
  reload.enter(record.path, record.name)
  local result = tools.compile(record.path)(record.name, record.path)
  if type(tools.modules[record.path]) == "table" and result == nil then
    tools.error(record.path .. ":1: this file returned a table, and now returns nothing", 0)
  end
  local again = describe(result == nil or result)
  reload.leave()
  tools.random(random)
  return again
end

---@param record Record
local function rerun(record)
  local root = record.made[1]
  local live = { [RESULT] = tools.modules[record.path] }
  for name in next, record.hidden do
    live[name] = tools.rawget(tools.globals, name)
  end
  local again = run_again(record)
  objects.refill(root, live)
  record.made, record.needs = merge.runs(record.made, again.made, successors), again.needs
  for name in next, record.hidden do -- One that it no longer sets may be in use all the same.
    tools.rawset(tools.globals, name, live[name])
  end
  record.hidden = again.hidden
  for name in next, record.hidden do
    tools.rawset(tools.globals, name, root[name])
  end
  claim_globals(record)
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
    for needed in next, record and record.needs or {} do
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

--- Runs again every file that has to be.
---@return table<any, any> successors The new function for each old one.
function reload.all()
  changed, successors = {}, {}
  for i = 1, #records do
    refresh(records[i].path)
  end
  if next(successors) then
    local found = objects.all()
    for i = 2, #found do -- The first is the registry, where timers keep their bodies.
      replace_in(found[i])
    end
  end
  local replaced = successors
  changed, successors = nil, nil
  return replaced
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
