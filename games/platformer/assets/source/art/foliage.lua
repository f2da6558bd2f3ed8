-- Leafy masses, for bushes and for trees in the distance.

local Canvas = require("canvas")
local random = require("random")

local foliage = {}

---One clump of leaves: a lit top over a shaded underside, with scalloped borders.
---@param c Canvas
---@param x number
---@param y number
---@param radius number
---@param ramp string keys from dark to light
function foliage.clump(c, x, y, radius, ramp)
  local roll = random.new(math.floor(x * 31 + y * 17))
  for layer = 1, #ramp do
    local key, inset = Canvas.pick(ramp, layer), (layer - 1) / #ramp
    local r = radius * (1 - inset * 0.62)
    local cx, cy = x - radius * inset * 0.3, y - radius * inset * 0.52
    local leaf = math.min(3.2, 0.9 + r / 6)
    c:ellipse(cx, cy, r - 0.8, r * 0.78 - 0.8, key)
    local count = math.floor(r * 2.6 / leaf) + 2
    for i = 1, count do
      local angle = (i + roll(0, 5) / 10) / count * 2 * math.pi
      local px = math.floor(cx + math.cos(angle) * (r - leaf * 0.7) + 0.5)
      local py = math.floor(cy + math.sin(angle) * (r * 0.78 - leaf * 0.6) + 0.5)
      c:ellipse(px, py, leaf, leaf * 0.8, key)
    end
  end
end

local CROWN = {
  { 0, -0.45, 0.55 }, { 0.5, -0.12, 0.48 }, { -0.52, -0.1, 0.48 }, { 0.78, 0.24, 0.34 },
  { -0.8, 0.26, 0.34 }, { 0.25, 0.24, 0.44 }, { -0.3, 0.3, 0.4 },
}

---A tree's crown of overlapping clumps.
---@param c Canvas
---@param x number
---@param y number
---@param radius number
---@param ramp string
function foliage.crown(c, x, y, radius, ramp)
  for _, part in ipairs(CROWN) do
    foliage.clump(c, x + part[1] * radius, y + part[2] * radius, part[3] * radius, ramp)
  end
end

return foliage
