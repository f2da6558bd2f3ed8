-- Gives new code to the functions that a file's functions have made as the game ran, such as listeners.
--
-- Running the file again does not make those, and Lua has no way to reach an inner function by itself. But a compiled
-- chunk holds each of them whole, so one can be cut out, loaded, and joined to the old one's upvalues.

---@type Tools
local tools = ...
local next, debug, byte, sub = tools.next, tools.debug, tools.byte, tools.sub

local closures = {}

local HEADER_SIZE = 31
local CONSTANT_SIZES = { [3] = 8, [19] = 8 } -- By tag: integers and floats. Strings have their own.
local STRING_TAGS = { [4] = true, [20] = true }

---@class Prototype
---@field chunk string This function alone, as Lua would dump it.
---@field code string Its instructions and constants.
---@field line string The text of its first line.
---@field upvalues {name: string, of_file: boolean}[]
---@field children Prototype[]

--- Reads a chunk in the format of Lua 5.4.
---@param chunk string
---@param text string Its source.
---@return Prototype
local function parse(chunk, text)
  local at, lines, source = HEADER_SIZE + 2, {}, nil
  for line in tools.gmatch(text .. "\n", "[ \t]*([^\n]*)\n") do lines[#lines + 1] = line end

  local function take(size)
    at = at + size
    return sub(chunk, at - size, at - 1)
  end
  local function count()
    local number = 0
    repeat
      local digit = byte(take(1))
      number = number << 7 | digit & 127
    until digit >= 128
    return number
  end
  local function name()
    local size = count()
    return size > 0 and take(size - 1) or ""
  end

  local function skip_lines_and_locals()
    take(count())
    for _ = 1, 2 * count() do count() end
    for _ = 1, count() do name(); count(); count() end
  end

  local function read(parent)
    name()
    source = source or sub(chunk, HEADER_SIZE + 2, at - 1) -- Only the outermost has one.
    local start = at
    local self = { line = lines[count()] or "", upvalues = {}, children = {}, is_file = not parent }
    count()
    local code_start = at
    take(3)
    take(4 * count())
    for _ = 1, count() do
      local tag = byte(take(1))
      if STRING_TAGS[tag] then name() else take(CONSTANT_SIZES[tag] or 0) end
    end
    self.code = sub(chunk, code_start, at - 1)
    for i = 1, count() do
      local is_local, index = byte(take(3), 1, 2)
      local of_file = not parent or parent.is_file or is_local == 0 and parent.upvalues[index + 1].of_file
      self.upvalues[i] = { of_file = of_file }
    end
    for i = 1, count() do self.children[i] = read(self) end
    skip_lines_and_locals()
    for i = 1, count() do self.upvalues[i].name = name() end
    self.chunk = sub(chunk, 1, HEADER_SIZE) .. tools.char(#self.upvalues) .. source .. sub(chunk, start, at - 1)
    return self
  end
  return read()
end

--- Pairs the functions inside two that are paired: by their code, their first line, and if as many are left, in order.
---@param old Prototype
---@param new Prototype
---@param partners table<string, Prototype> By the old chunk.
local function pair(old, new, partners)
  local olds, news = old.children, new.children
  for _, likeness in next, { "code", "line", false } do
    local single, unclaimed, taken = {}, {}, {}
    for i, child in next, olds do
      local found = not likeness and #olds == #news and i
      for j = #news, 1, -1 do
        found = likeness and not taken[j] and news[j][likeness] == child[likeness] and j or found
      end
      if found then
        taken[found], partners[child.chunk] = true, news[found]
        pair(child, news[found], partners)
      else
        single[#single + 1] = child
      end
    end
    for j, child in next, news do unclaimed[#unclaimed + 1] = not taken[j] and child or nil end
    olds, news = single, unclaimed
  end
end

---@param path string
---@return table<string, Prototype> partners The new form of each function, by the chunk of the old.
function closures.compare(path)
  local function read(old)
    local fn, text = tools.compile(path, old)
    return parse(tools.dump(fn), text)
  end
  local partners = {}
  pair(read(true), read(false), partners)
  return partners
end

---@param functions (table|function)[] The tables among them are passed over.
---@param name string
---@return function? holder
---@return integer? index
local function find_upvalue(functions, name)
  for _, fn in next, functions do
    for index = 1, tools.type(fn) == "function" and debug.getinfo(fn, "u").nups or 0 do
      if debug.getupvalue(fn, index) == name then return fn, index end
    end
  end
end

--- The new form of a function. Nil if it is unchanged, or now needs a local that nothing has kept.
---@param fn function
---@param partners table<string, Prototype>
---@param made (table|function)[] By the file's top level.
---@return function?
function closures.renew(fn, partners, made)
  local chunk = tools.dump(fn)
  local partner = partners[chunk]
  if not partner or partner.chunk == chunk then return nil end
  local new = tools.undump(partner.chunk)
  for i, upvalue in next, partner.upvalues do
    local holder, index = find_upvalue({ fn }, upvalue.name)
    if not holder and upvalue.of_file then holder, index = find_upvalue(made, upvalue.name) end
    if not holder then return nil end
    debug.upvaluejoin(new, i, holder, index)
  end
  return new
end

return closures
