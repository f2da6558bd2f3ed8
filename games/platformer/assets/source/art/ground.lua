-- Paints ground cells. Blob tiles and slopes share one shader, which sees only where the air is
-- and a pattern that repeats every 16 pixels, so any two cells that may touch also join up.

local Canvas = require("canvas")

local pick = Canvas.pick
local N, NE, E, SE, S, SW, W, NW = 1, 2, 4, 8, 16, 32, 64, 128
local NEIGHBOURS = { { NW, N, NE }, { W, 0, E }, { SW, S, SE } }
local REACH = 9

---Names the stone that covers a pixel by the position of its centre.
---@alias Pattern fun(x: integer, y: integer): integer, integer
---@alias Solid fun(x: integer, y: integer): boolean

---@class GroundStyle
---@field pattern Pattern
---@field rim string crevice, shadow, face and highlight of stones at the edge
---@field middle string the same, one stone in
---@field core Canvas what lies deeper
---@field cap string[] the surface's colours from the top down, for each column in turn
---@field edge string outline colour
---@field ragged boolean? whether crevices notch the sides and the underside

local ground = {}

---The 47 blob masks in ascending order.
---@return integer[]
function ground.masks()
  local masks = {}
  for mask = 0, 255 do
    local valid = true
    for corner, sides in pairs({ [NE] = N | E, [SE] = S | E, [SW] = S | W, [NW] = N | W }) do
      if mask & corner ~= 0 and mask & sides ~= sides then valid = false end
    end
    if valid then masks[#masks + 1] = mask end
  end
  return masks
end

---Rounded stones grown from seeds.
---@param seeds integer[] x and y of each seed in turn
---@param stretch number above 1 makes stones wider than tall
---@return Pattern
function ground.cobbles(seeds, stretch)
  return function(x, y)
    local best, cx, cy = math.huge, 0, 0
    for i = 1, #seeds, 2 do
      local dx, dy = (seeds[i] - x + 8) % 16 - 8, (seeds[i + 1] - y + 8) % 16 - 8
      local distance = dx * dx + dy * dy * stretch
      if distance < best then best, cx, cy = distance, x + dx, y + dy end
    end
    return cx, cy
  end
end

---@param w integer
---@param h integer
---@return Pattern
function ground.bricks(w, h)
  return function(x, y)
    local offset = y // h % 2 * (w // 2)
    return (x + offset) // w * w - offset + w // 2, y // h * h + h // 2
  end
end

---A pixel's place on its stone: 1 crevice, 2 shadow, 3 face, 4 highlight.
---@param pattern Pattern
---@param x integer
---@param y integer
---@return integer
function ground.relief(pattern, x, y)
  local cx, cy = pattern(x, y)
  ---@param dx integer
  ---@param dy integer
  ---@return boolean
  local function leaves(dx, dy)
    local ox, oy = pattern(x + dx, y + dy)
    return ox ~= cx or oy ~= cy
  end
  if leaves(1, 0) or leaves(0, 1) then return 1 end
  if leaves(0, -1) then return 4 end
  return (leaves(1, 1) or leaves(2, 0)) and 2 or 3
end

---@param solid Solid
---@param x integer
---@param y integer
---@return number
local function distance_to_air(solid, x, y)
  local best = REACH * REACH
  for dy = -REACH, REACH do
    for dx = -REACH, REACH do
      local distance = dx * dx + dy * dy
      if distance < best and not solid(x + dx, y + dy) then best = distance end
    end
  end
  return math.sqrt(best)
end

---@param style GroundStyle
---@param solid Solid
---@param depth fun(x: integer, y: integer): integer rows below the walkable surface
---@return Canvas
local function paint(style, solid, depth)
  return Canvas.new(16, 16):fill(function(x, y)
    if not solid(x, y) then return nil end
    local cap, down = style.cap[x % #style.cap + 1], depth(x, y)
    local air = distance_to_air(solid, x, y)
    if down < #cap then return pick(cap, air == 1 and 1 or down + 1) end
    local relief = ground.relief(style.pattern, x, y)
    if air == 1 then return style.edge end
    if style.ragged and air <= 2 and relief == 1 then return style.edge end
    local cx, cy = style.pattern(x, y)
    local inset = math.max(distance_to_air(solid, cx, cy), air - 2.5)
    -- A course of stones lies under the cap. It stops short of the cell below, which cannot tell
    -- a slope from a full cell.
    local bedded = cy >= 0 and cy <= 12 and depth(cx, cy) <= 12 and down < 16
    if inset < 5.5 or bedded and depth(cx, cy) <= 8 then
      return pick(down == #cap and style.middle or style.rim, relief)
    end
    if bedded or inset < REACH and air < REACH then return pick(style.middle, relief) end
    return style.core:get(x, y)
  end)
end

---@param style GroundStyle
---@param mask integer
---@return Canvas
function ground.blob(style, mask)
  ---@type Solid
  local function filled(x, y)
    local bit = NEIGHBOURS[math.max(1, math.min(3, y // 16 + 2))][x // 16 + 2]
    return mask & bit == bit
  end
  ---@type Solid
  local function solid(x, y)
    if not filled(x, y) then return false end
    local across, down = math.min(x, 15 - x), math.min(y, 15 - y)
    local outer = mask & (x < 8 and W or E) == 0 and mask & (y < 8 and N or S) == 0
    return not (outer and across + down < (style.ragged and (y < 8 and 2 or 3) or 1))
  end
  return paint(style, solid, function(x, y)
    if mask & N == 0 then return y end
    -- In an inner corner the cap carries on diagonally, which is the foot of a slope above.
    local left = mask & (W | NW) == W and x + y + 1 or 16
    local right = mask & (E | NE) == E and 16 - x + y or 16
    return math.min(left, right)
  end)
end

---@param style GroundStyle
---@param left integer height of the surface at the cell's left edge, in pixels
---@param right integer the same at its right edge
---@return Canvas
function ground.slope(style, left, right)
  ---@param x integer
  ---@param y integer
  ---@return integer
  local function depth(x, y)
    return y - 16 + math.max(0, math.min(16, math.ceil(left + (right - left) * (x + 0.5) / 16)))
  end
  return paint(style, function(x, y) return depth(x, y) >= 0 end, depth)
end

return ground
