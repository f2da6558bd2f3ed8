-- Finds every object in the VM, for reloads and snapshots. Like the other files here it is built into the program,
-- and takes all that it needs from `tools`, since a game may have changed any global.

---@type Tools
local tools = ...
local next, type, debug = tools.next, tools.type, tools.debug

local objects = {}

--- Calls `visit(level, index, value)` for each local, temporary and extra argument of a coroutine.
---@param thread thread
---@param visit fun(level: integer, index: integer, value: any)
function objects.each_local(thread, visit)
  local level = 0
  while debug.getinfo(thread, level, "") do
    for step = -1, 1, 2 do
      local index = step
      while debug.getlocal(thread, level, index) do
        local _, value = debug.getlocal(thread, level, index)
        visit(level, index, value)
        index = index + step
      end
    end
    level = level + 1
  end
end

---@param fn function
---@return any[] values
---@return integer count
function objects.upvalues(fn)
  local values, count = {}, debug.getinfo(fn, "u").nups
  for index = 1, count do
    local _, value = debug.getupvalue(fn, index)
    values[index] = value
  end
  return values, count
end

---@param thread thread
---@param reach fun(value: any)
local function reach_stack(thread, reach)
  reach(tools.body(thread))
  objects.each_local(thread, function(level, _, value)
    reach(debug.getinfo(thread, level, "f").func)
    reach(value)
  end)
end

--- Every table, function, userdata and suspended coroutine that the game can reach.
---@return any[]
function objects.all()
  local found, seen = {}, { [tools] = true }
  local function reach(value)
    local kind = type(value)
    local is_object = kind == "table" or kind == "function" or kind == "userdata"
      or kind == "thread" and tools.status(value) == "suspended"
    if is_object and not seen[value] then
      seen[value] = true
      found[#found + 1] = value
    end
  end
  reach(debug.getregistry())
  reach(debug.getmetatable(""))
  local done = 0
  while done < #found do
    done = done + 1
    local object = found[done]
    if type(object) == "thread" then
      reach_stack(object, reach)
    elseif type(object) ~= "userdata" then
      for key, value in next, type(object) == "table" and object or (objects.upvalues(object)) do
        reach(key)
        reach(value)
      end
    end
    reach(debug.getmetatable(object))
  end
  return found
end

--- The key under which a copy has the metatable.
objects.METATABLE = {}

---@param object table
---@return table
function objects.copy(object)
  local copy = { [objects.METATABLE] = debug.getmetatable(object) }
  for key, value in next, object do
    copy[key] = value
  end
  return copy
end

--- Sets a field, or the metatable, with no regard to metamethods.
---@param object table
---@param key any
---@param value any
function objects.put(object, key, value)
  if key == objects.METATABLE then
    tools.set_metatable(object, value)
  else
    tools.rawset(object, key, value)
  end
end

--- Makes a table what it was when it was copied.
---@param object table
---@param copy table
function objects.refill(object, copy)
  tools.set_metatable(object, nil)
  for key in next, object do
    object[key] = copy[key]
  end
  for key, value in next, copy do
    objects.put(object, key, value)
  end
end

return objects
