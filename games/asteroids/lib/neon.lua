-- Glowing lines. `draw.line` has hard edges, so each line is two stretched pictures instead: a halo and a core.
local neon = {}

-- The styles are reused, so that hundreds of lines in a tick make no garbage.
local halo, core, dot = { blend = "add" }, { blend = "add" }, { blend = "add" }
local pale = {}

---@param color string As "#rrggbb".
---@return string color A third of the way to white, as the middle of a bright tube is.
local function whiten(color)
  pale[color] = pale[color] or color:gsub("%x%x", function(hex)
    return ("%02x"):format((2 * tonumber(hex, 16) + 255) // 3)
  end)
  return pale[color]
end

---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@param color string
---@param alpha? number
---@param weight? number Multiplies the thickness.
function neon.line(x1, y1, x2, y2, color, alpha, weight)
  alpha, weight = alpha or 1, weight or 1
  local x, y, dx, dy = (x1 + x2) / 2, (y1 + y2) / 2, x2 - x1, y2 - y1
  local length, rotation = math.sqrt(dx * dx + dy * dy), math.atan(dy, dx)
  halo.width, halo.height, halo.rotation = length * 1.2 + 12 * weight, 22 * weight, rotation
  -- Short lines crowd together, and their halos would add up to a blot.
  halo.color, halo.alpha = color, alpha * 0.65 * length / (length + 8 * weight)
  core.width, core.height, core.rotation = length + weight, 3 * weight, rotation
  core.color, core.alpha = whiten(color), alpha
  draw.image("assets/images/halo.png", x, y, halo)
  draw.image("assets/images/core.png", x, y, core)
end

---@param points number[] As { x1, y1, x2, y2, ... }. The last is joined to the first.
---@param color string
---@param alpha? number
function neon.outline(points, color, alpha)
  local x, y = points[#points - 1], points[#points]
  for i = 1, #points, 2 do
    neon.line(x, y, points[i], points[i + 1], color, alpha)
    x, y = points[i], points[i + 1]
  end
end

---@param x number
---@param y number
---@param size number
---@param color string
---@param alpha number
function neon.dot(x, y, size, color, alpha)
  dot.width, dot.height, dot.color, dot.alpha = size, size, color, alpha
  draw.image("assets/images/dot.png", x, y, dot)
end

return neon
