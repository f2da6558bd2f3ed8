-- The Lua half of a test's snapshot. The test itself runs in the same VM, so the heap cannot simply be copied back:
-- each object that the game can reach is put back as it was, and what only the test holds is left alone.

---@type Tools
local tools = ...
local next, type, debug = tools.next, tools.type, tools.debug
local objects = tools.load("objects")

local snapshot = {}

---@class Snapshot
---@field tables table<table, table>
---@field functions table<function, any[]>
---@field memory string[] Userdata, coroutines and what entities stand for, as bytes and their addresses.
---@field held any[] Keeps those alive.

---@return Snapshot
function snapshot.take()
  local taken = { tables = {}, functions = {}, memory = {}, held = objects.all() }
  for _, object in next, taken.held do
    local kind = type(object)
    if kind == "table" then
      taken.tables[object] = objects.copy(object)
    elseif kind == "function" then
      taken.functions[object] = objects.upvalues(object)
    end
    local bytes = tools.copy_memory(object)
    if bytes ~= "" then taken.memory[#taken.memory + 1] = bytes end
  end
  return taken
end

--- Whether one of its coroutines is under way, so that its stack must be left alone.
---@param taken Snapshot
---@return boolean
function snapshot.is_running(taken)
  for _, object in next, taken.held do
    local status = type(object) == "thread" and tools.status(object)
    if status == "running" or status == "normal" then return true end
  end
  return false
end

---@param taken Snapshot
function snapshot.restore(taken)
  -- First, since this decides whether an upvalue lives in a coroutine's stack.
  for _, bytes in next, taken.memory do
    tools.restore_memory(bytes)
  end
  for object, copy in next, taken.tables do
    objects.refill(object, copy)
  end
  for fn, values in next, taken.functions do
    for index = 1, debug.getinfo(fn, "u").nups do
      debug.setupvalue(fn, index, values[index])
    end
  end
end

return snapshot
