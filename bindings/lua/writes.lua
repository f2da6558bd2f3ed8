-- What a file's top level writes into tables that it did not make: globals, game.state and other modules. Each such
-- place is a slot, so that it can be merged like the file's own fields, and is not simply written again by a reload.

---@type Tools
local tools = ...
local next, rawget, rawset = tools.next, tools.rawget, tools.rawset
local objects, merge = tools.load("objects"), tools.load("merge")

local writes = {}

--- Beyond this many fields a file's writes go unnoticed, so that large tables do not slow the loading of every file.
local MOST_FIELDS = 20000

---@class Watch
---@field seen table<any, true>
---@field copies table<table, table>
---@field fields integer

---@class Slot
---@field holder table
---@field key any
---@field before any What it held before the file first ran.
---@field added integer? If the file added it to the end of a list, the number of that addition.

---@param holder table|function
local function is_small(holder)
  local count = 0
  for _ in next, tools.type(holder) == "table" and holder or {} do
    count = count + 1
    if count > MOST_FIELDS then return false end
  end
  return true
end

--- Watches `root` and the tables that it reaches, the nearest first.
---@param watch Watch
function writes.watch_also(watch, root)
  local waiting, done = { root }, 0
  while done < #waiting and watch.fields < MOST_FIELDS do
    done = done + 1
    local holder = waiting[done]
    if tools.serial(holder) > 0 and not watch.seen[holder] and is_small(holder) then
      watch.seen[holder], watch.copies[holder] = true, tools.type(holder) == "table" and objects.copy(holder) or nil
      for _, value in next, watch.copies[holder] or (objects.upvalues(holder)) do
        watch.fields, waiting[#waiting + 1] = watch.fields + 1, value
      end
    end
  end
end

---@return Watch
function writes.watch()
  local watch = { seen = { [tools.loaded] = true }, copies = {}, fields = 0 } -- That list is the engine's business.
  writes.watch_also(watch, tools.globals)
  writes.watch_also(watch, tools.state())
  return watch
end

---@param watch Watch
---@return Slot[] slots Those that have been written since.
function writes.since(watch)
  local slots = {}
  for holder, copy in next, watch.copies do
    local length = 0
    while copy[length + 1] ~= nil do length = length + 1 end
    for key, value in next, holder do
      if not merge.same(value, copy[key]) then
        local appended = tools.number_type(key) == "integer" and key > length
        slots[#slots + 1] = { holder = holder, key = key, before = copy[key], added = appended and key - length or nil }
      end
    end
  end
  return slots
end

--- Keeps a watch from taking another file's writes for those of its own.
---@param watch Watch
---@param slots Slot[]
function writes.ignore(watch, slots)
  for _, slot in next, slots do
    local copy = watch.copies[slot.holder]
    if copy then copy[slot.key] = rawget(slot.holder, slot.key) end
  end
end

---@param slots Slot[]
---@return table<Slot, any>
function writes.read(slots)
  local values = {}
  for _, slot in next, slots do
    values[slot] = rawget(slot.holder, slot.key)
  end
  return values
end

---@param slots Slot[]
---@param values table<Slot, any>
function writes.write(slots, values)
  for _, slot in next, slots do
    rawset(slot.holder, slot.key, values[slot])
  end
end

--- Empties the slots for a run, as they were for the first. A list is left whole.
---@param slots Slot[]
function writes.unwrite(slots)
  for _, slot in next, slots do
    if not slot.added then rawset(slot.holder, slot.key, slot.before) end
  end
end

--- Undoes the writes of a later run, and gives what it wrote by the slots of the first. `slots` gains any new ones.
---@param slots Slot[]
---@param written Slot[]
---@return table<Slot, any>
function writes.take_back(slots, written)
  local values, by_holder, sizes = {}, {}, {}
  for _, slot in next, slots do
    local known = by_holder[slot.holder] or { keys = {}, added = {} }
    by_holder[slot.holder] = known
    known[slot.added and "added" or "keys"][slot.added or slot.key] = slot
    sizes[slot.holder] = (sizes[slot.holder] or 0) + (slot.added and 1 or 0)
  end
  local found = writes.read(written)
  for _, slot in next, written do
    rawset(slot.holder, slot.key, slot.before)
    local known = by_holder[slot.holder]
    local first = known and (slot.added and known.added[slot.added] or not slot.added and known.keys[slot.key])
    if not first then
      slot.key = slot.added and slot.key - (sizes[slot.holder] or 0) or slot.key
      slots[#slots + 1] = slot
    end
    values[first or slot] = found[slot]
  end
  return values
end

return writes
