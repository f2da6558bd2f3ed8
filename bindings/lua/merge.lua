-- Merges what a file makes when it is run again into what it made before, which the game has since been changing.
--
-- Every table and function that a file makes is remembered with its first contents. The old and the new are paired by
-- where they stand in those. Then each field or local whose first value differs takes the new one, and the rest keep
-- what they have. Old tables and locals stay in use; old functions make way for the new.

---@type Tools
local tools = ...
local next, type, debug = tools.next, tools.type, tools.debug
local objects = tools.load("objects")

local merge = {}

--- A copy of each table, and the upvalues of each function, as they were when their file had run.
local initial = tools.set_metatable({}, { __mode = "k" })

---@return boolean
function merge.same(a, b)
  return tools.rawequal(a, b) and tools.number_type(a) == tools.number_type(b)
    or type(a) == "number" and type(b) == "number" and a ~= a and b ~= b
end

--- Remembers what `root` reaches that was made after `serial` and is not another file's.
---@param root table
---@param serial integer
---@return (table|function)[] made
function merge.remember(root, serial)
  local made = {}
  local function reach(value)
    if tools.serial(value) > serial and not initial[value] then
      initial[value] = type(value) == "table" and objects.copy(value) or objects.upvalues(value)
      made[#made + 1] = value
    end
  end
  reach(root)
  local done = 0
  while done < #made do
    done = done + 1
    for key, value in next, initial[made[done]] do
      reach(key)
      reach(value)
    end
  end
  return made
end

---@param object table One that was remembered.
---@return table
function merge.first_contents(object)
  return initial[object]
end

--- A local, by a function that uses it.
---@class Cell
---@field fn function
---@field index integer
---@field name string
---@field id lightuserdata

---@param functions (table|function)[] The tables among them are passed over.
---@return Cell[]
local function cells_of(functions)
  local cells = {}
  for i = 1, #functions do
    local fn = functions[i]
    for index = 1, type(fn) == "function" and debug.getinfo(fn, "u").nups or 0 do
      local name = debug.getupvalue(fn, index)
      cells[#cells + 1] = { fn = fn, index = index, name = name, id = debug.upvalueid(fn, index) }
    end
  end
  return cells
end

--- What an item of a list calls itself.
local function label_of(item)
  local label = type(item) == "table" and initial[item] and (initial[item].name or initial[item].id)
  return label == label and label
end

---@class Pairing
---@field old_of table<any, any> By new object.
---@field new_of table<any, any> By old object.
---@field cells table<lightuserdata, Cell> The old local, by the id of the new.

---@param before (table|function)[]
---@param after (table|function)[]
---@return Pairing
local function pair_up(before, after)
  local is_old, is_new, waiting = {}, {}, {}
  local old_of, new_of, cells, taken = {}, {}, {}, {}
  for _, object in next, before do is_old[object] = true end
  for _, object in next, after do is_new[object] = true end

  local function pair(old, new)
    if is_old[old] and is_new[new] and type(old) == type(new) and not new_of[old] and not old_of[new] then
      old_of[new], new_of[old] = old, new
      waiting[#waiting + 1] = new
    end
  end

  local function pair_cells(olds, news)
    for _, new in next, news do
      for _, old in next, olds do
        if old.name == new.name and cells[new.id] == nil and not taken[old.id] then
          cells[new.id], taken[old.id] = old, true
          pair(initial[old.fn][old.index], initial[new.fn][new.index])
        end
      end
    end
  end

  local done = 0
  local function follow()
    while done < #waiting do
      done = done + 1
      local new = waiting[done]
      if type(new) == "function" then
        pair_cells(cells_of({ old_of[new] }), cells_of({ new }))
      else
        for key, value in next, initial[new] do
          if type(key) == "string" or key == objects.METATABLE then pair(initial[old_of[new]][key], value) end
        end
      end
    end
  end

  -- An item may have moved along its list, so its place counts only once every name has had its turn.
  local function pair_items(olds, news)
    local named = {}
    for key, item in next, olds do
      if type(key) == "number" and label_of(item) then named[label_of(item)] = item end
    end
    for key, item in next, news do
      if type(key) == "number" and label_of(item) then pair(named[label_of(item)], item) end
    end
    for key, item in next, news do
      pair(olds[old_of[key] or key], item)
    end
  end

  local listed = 0
  local function follow_all()
    follow()
    while listed < #waiting do
      listed = listed + 1
      local new = waiting[listed]
      if type(new) == "table" then pair_items(initial[old_of[new]], initial[new]) end
      follow()
    end
  end

  -- Both runs may use a local of some other file, which is then its own partner.
  local old_cells, new_cells = cells_of(before), cells_of(after)
  local old_ids = {}
  for _, cell in next, old_cells do old_ids[cell.id] = true end
  for _, cell in next, new_cells do
    if old_ids[cell.id] then cells[cell.id], taken[cell.id] = false, true end
  end

  pair(before[1], after[1])
  follow_all()
  -- Two locals may share a name, so a name alone counts only for those that no function has paired.
  local single = {}
  for _, cell in next, new_cells do
    single[#single + 1] = cells[cell.id] == nil and cell or nil
  end
  pair_cells(old_cells, single)
  follow_all()
  return { old_of = old_of, new_of = new_of, cells = cells }
end

--- A coroutine, or an iterator of Lua's own: under way, and with nothing in it to compare.
local function is_opaque(value)
  return type(value) == "thread"
    or type(value) == "function" and tools.serial(value) == 0 and debug.getinfo(value, "u").nups > 1
end

--- Whether a field or local that was first `was`, and is `live`, takes the new run's value.
---@param pairing Pairing
local function takes(pairing, was, now, live)
  local replaced = type(was) == "function" and pairing.new_of[was] == now
  return replaced and live == was or not (replaced or merge.same(was, now) or is_opaque(was) and is_opaque(now))
end

--- The object that stands for `value` from now on.
---@param pairing Pairing
local function settle(pairing, value)
  return type(value) == "table" and pairing.old_of[value] or value
end

---@param pairing Pairing
---@param new table
local function merge_table(pairing, new)
  local now = {}
  for key, value in next, initial[new] do
    now[settle(pairing, key)] = settle(pairing, value)
  end
  local live = pairing.old_of[new]
  if not live then
    objects.refill(new, now)
    initial[new] = now
    return
  end
  local was, contents = initial[live], objects.copy(live)
  for _, keys in next, { was, now } do
    for key in next, keys do
      if takes(pairing, was[key], now[key], contents[key]) then
        objects.put(live, key, now[key])
      end
    end
  end
  initial[live] = now
end

---@param pairing Pairing
---@param cell Cell One of a new function's.
local function merge_cell(pairing, cell)
  local first = initial[cell.fn][cell.index]
  local now, old = settle(pairing, first), pairing.cells[cell.id]
  initial[cell.fn][cell.index] = now
  local was = first
  if old then
    debug.upvaluejoin(cell.fn, cell.index, old.fn, old.index)
    was = initial[old.fn][old.index]
  end
  local _, live = debug.getupvalue(cell.fn, cell.index)
  if takes(pairing, was, now, live) then
    debug.setupvalue(cell.fn, cell.index, now)
  end
end

--- Both lists are from `remember`, and start with their roots.
---@param before (table|function)[]
---@param after (table|function)[]
---@param successors table<any, any> Gains what is to be replaced wherever else it is held.
---@return (table|function)[] made What stands for `after` from now on.
function merge.runs(before, after, successors)
  local pairing = pair_up(before, after)
  for _, cell in next, cells_of(after) do
    merge_cell(pairing, cell)
  end
  local made = {}
  for i, new in next, after do
    local old = pairing.old_of[new]
    if type(new) == "table" then
      merge_table(pairing, new)
      successors[new] = old
    elseif old then
      successors[old] = new
    end
    made[i] = settle(pairing, new)
  end
  return made
end

return merge
