-- Parallax layers. Each keeps to two or three neighbouring colours so that the foreground reads,
-- and each is painted on a wrapping canvas so that it repeats without a seam.

local Canvas = require("canvas")
local foliage = require("foliage")
local random = require("random")

local W, H = 320, 180
local BAYER = { 0, 8, 2, 10, 12, 4, 14, 6, 3, 11, 1, 9, 15, 7, 13, 5 }

---@param height integer?
---@return Canvas
local function layer(height)
  return Canvas.new(W, height or H, true)
end

---Whether a pixel is on in an ordered dither of the given density.
---@param x integer
---@param y integer
---@param density number
---@return boolean
local function dither(x, y, density)
  return density * 16 > BAYER[y % 4 * 4 + x % 4 + 1] + 0.5
end

---Smooth noise in [-1, 1) with `cells` bumps across a layer.
---@param seed integer
---@param x number
---@param cells integer
---@return number
local function noise(seed, x, cells)
  return random.wave(seed, x % W * cells / W, cells) * 2 - 1
end

---Horizontal bands that melt into each other through thinning lines.
---@param ramp string keys from the top down
---@param borders integer[] the row where each gives way to the next
---@return Canvas
local function bands(ramp, borders)
  return layer():fill(function(x, y)
    local band = 1
    for i, border in ipairs(borders) do
      local offset = y - border + math.floor(noise(i + y * 7, x, 7) * 2.5)
      if offset > 4 or offset > -5 and y % 2 == 0 then band = i + 1 end
    end
    return Canvas.pick(ramp, band)
  end)
end

---Fades what is painted into mist between two rows.
---@param c Canvas
---@param top integer
---@param bottom integer
---@param key string
---@return Canvas
local function misted(c, top, bottom, key)
  return c:shaded(function(x, y)
    return dither(x, y, (y - top) / (bottom - top) * 4 // 1 / 4) and key or nil
  end)
end

---Rolling ground down to the bottom row.
---@param c Canvas
---@param seed integer
---@param level number
---@param swell number
---@param ramp string body and rim
---@return fun(x: number): integer surface
local function hills(c, seed, level, swell, ramp)
  ---@param x number
  ---@return integer
  local function surface(x)
    local turn = x % W / W * 2 * math.pi
    return math.floor(level + swell * (math.sin(turn * 2 + seed) + math.sin(turn * 3 - seed) / 2))
  end
  for x = 0, W - 1 do
    local top = surface(x)
    c:rect(x, top, 1, H, function(_, y)
      return Canvas.pick(ramp, dither(x, y, 1.4 - (y - top) // 2 / 2.2) and 2 or 1)
    end)
  end
  return surface
end

---@param c Canvas
---@param x integer
---@param top integer
---@param snow integer rows of snow
local function mountain(c, x, top, snow)
  for y = top, H - 1 do
    local down = y - top
    local rough = math.min(1, down / 12)
    local left = x - down * 1.05 + noise(x, y, 40) * 4 * rough
    local right = x + down * 1.15 + noise(x + 1, y, 40) * 4 * rough
    local spine = x + down * 0.2 + noise(x + 2, y, 46) * 7 * rough
    c:rect(left, y, right - left + 2, 1, function(px)
      local gully = noise(x + 3, px + (px < spine and down or -down) * 0.6, 64)
      local lit = px < spine and not (gully > 0.6 and down > 14)
      if down < snow + gully * 7 then return lit and "w" or "I" end
      return lit and "z" or "s"
    end)
  end
end

---Flat-bottomed heaps of cloud.
---@param heaps integer[][] centre, base row and half-width of each
---@param ramp string shadow, body and light
---@return Canvas
local function clouds(heaps, ramp)
  local c = layer(90)
  for _, heap in ipairs(heaps) do
    local x, base, half = table.unpack(heap)
    local roll, cloud = random.new(x), layer(base)
    for row = 1, 2 do
      for offset = -half, half, half // 3 do
        local size = (1.2 - math.abs(offset) / half) * half / (2 + row) + roll(1, 3)
        local px, py = x + offset + roll(-2, 2), base - size * (1.5 - row * 0.6)
        cloud:ellipse(px, py, size * 1.3, size, Canvas.pick(ramp, 2))
        cloud:ellipse(px - 1.5, py - size * 0.25, size * 1.08, size * 0.76, Canvas.pick(ramp, 3))
      end
    end
    cloud:ellipse(x + 3, base, half * 1.3, 3, Canvas.pick(ramp, 2))
    c:draw(cloud:rect(x - half, base - 1, half * 2, 1, Canvas.pick(ramp, 1)))
  end
  return c
end

---@return table<string, Canvas>
local function meadow()
  local far, near, roll = layer(), layer(), random.new(4)
  for _, peak in ipairs({ { 118, 78, 9 }, { 282, 72, 12 }, { 58, 54, 20 }, { 206, 62, 17 } }) do
    mountain(far, table.unpack(peak))
  end
  far = misted(far, 100, 124, "S")
  local ridge = hills(far, 2, 124, 5, "MM")
  for _ = 1, 46 do
    local x = roll(0, W)
    far:ellipse(x, ridge(x), roll(2, 4), roll(2, 5), "M")
  end

  local back = hills(near, 5, 136, 7, "mm")
  for _, tree in ipairs({ { 22, 13 }, { 44, 9 }, { 150, 10 }, { 236, 15 }, { 262, 9 } }) do
    local x, size = tree[1], tree[2]
    near:rect(x - 1, back(x) - size, 3, size + 2, "T")
    foliage.crown(near, x, back(x) - size - 1, size, "Tmm")
  end
  for _ = 1, 40 do
    local x = roll(0, W)
    near:draw("M.M .M.", x, back(x) + roll(4, 16))
  end
  for x = 0, W - 1, 16 do
    foliage.clump(near, x, 163 + noise(3, x, 6) * 8, roll(11, 15), "TTm")
  end
  return {
    sky = bands("sSI", { 30, 84 }), far = far, near = near:rect(0, 166, W, 14, "T"),
    clouds = clouds({ { 44, 40, 30 }, { 140, 66, 15 }, { 222, 34, 24 }, { 292, 72, 12 } }, "SIw"),
  }
end

---A rock spire. It hangs from `base` when `length` is positive and stands on it otherwise.
---@param c Canvas
---@param x integer
---@param base integer
---@param length integer
---@param half number
---@param ramp string body and lit side
local function spire(c, x, base, length, half, ramp)
  local rows = math.abs(length)
  for row = 0, rows do
    local t = 1 - row / rows
    local r = 1 + half * (t * 0.55 + t ^ 4 * 0.6) + noise(x, row, 60) * 1.8 * math.min(1, t * 3)
    local lit = math.ceil(r * (0.45 + noise(x + 1, row, 80) * 0.25))
    local y, left = base + (length > 0 and row or -row), math.ceil(x - r)
    c:rect(left, y, math.ceil(r * 2), 1, Canvas.pick(ramp, 1))
    c:rect(left, y, lit, 1, Canvas.pick(ramp, 2))
  end
end

---@return table<string, Canvas>
local function cave()
  local sky, far, near = bands("nNb", { 38, 84 }), layer(), layer()
  local roll = random.new(11)
  for _, x in ipairs({ 40, 150, 251 }) do
    spire(sky, x, 40, 100, 20, "NN")
    spire(sky, x, H, -120, 20, "NN")
  end
  for x = 0, W - 1, 13 do
    spire(sky, x + roll(-4, 4), 66, roll(24, 50), roll(5, 9), "NN")
  end
  for x = 0, W - 1, 16 do
    spire(sky, x + roll(-4, 4), 16, roll(30, 70), roll(7, 12), "nn")
  end
  for x = 0, W - 1, 20 do
    spire(sky, x + roll(-6, 6), 0, roll(16, 52), roll(7, 12), "1n")
  end
  for _ = 1, 34 do
    sky:set(roll(0, W), roll(12, 110), Canvas.pick("bbtT", roll(1, 4)))
  end
  for x = 0, W - 1, 23 do
    spire(far, x + roll(-7, 7), 160, -roll(30, 72), roll(9, 15), "NN")
  end
  hills(far, 1, 138, 4, "NN")
  for x = 0, W - 1, 40 do
    spire(near, x + roll(-12, 12), H, -roll(40, 86), roll(12, 19), "nn")
  end
  local floor = hills(near, 4, 160, 5, "nn")
  for _, x in ipairs({ 30, 104, 190, 268 }) do
    near:draw([[
      ....T..... ...TtD.... ...TtD...t ...TtD..tD t..ttD.ttD tD.ttD.tD. ttDttDttD. .tDtDDtD..
    ]], x, floor(x + 4) - 6)
  end
  return { sky = sky, far = far, near = near }
end

---A forest giant with boughs and a crown.
---@param c Canvas
---@param x integer
---@param top integer row of the crown's centre
---@param half number half of the trunk's width
---@param bark string body and lit side
---@param leaves string
local function giant(c, x, top, half, bark, leaves)
  local roll, wood = random.new(x), Canvas.pick(bark, 1)
  for y = top, H - 1 do
    local r = half * (1 + (y / H) ^ 5 * 0.8)
    local left = math.floor(x - r + noise(x, y, 6) * 3)
    c:rect(left, y, r * 2, 1, function(px)
      local across = px - left
      local lit = across < 2 or across % 4 == 0 and across < r and noise(across + x, y, 30) > 0
      return Canvas.pick(bark, lit and 2 or 1)
    end)
  end
  for side = -1, 1, 2 do
    local y, reach = top + roll(38, 78), half + roll(14, 24)
    c:line(x, y, x + side * reach * 0.7, y - 7, wood, math.ceil(half / 2))
    c:line(x + side * reach * 0.7, y - 7, x + side * reach, y - 18, wood, math.ceil(half / 3))
    foliage.crown(c, x + side * reach, y - 20, roll(12, 16), leaves)
  end
  foliage.crown(c, x, top, 22 + half * 1.6, leaves)
end

---@return table<string, Canvas>
local function canopy()
  local sky, far, near = bands("MmT", { 64, 150 }), layer(), layer()
  local roll = random.new(7)
  for x = 10, W, 40 do
    sky:rect(x + roll(-9, 9), 0, roll(3, 7), 120, "m")
  end
  for x = 0, W - 1, 20 do
    foliage.clump(sky, x, roll(-2, 14), roll(16, 24), "m")
  end
  for _, ray in ipairs({ { 70, 16 }, { 100, 6 }, { 200, 22 }, { 290, 9 } }) do
    for y = 0, 150 do
      sky:rect(ray[1] - y // 2, y, ray[2], 1, function(x)
        return dither(x, y, (1.2 - y / 130) * 4 // 1 / 4) and "M" or nil
      end)
    end
  end
  for _, tree in ipairs({ { 24, 44 }, { 104, 30 }, { 178, 52 }, { 256, 34 } }) do
    giant(far, tree[1], tree[2], 4, "TT", "Tm")
  end
  for x = 0, W - 1, 20 do
    foliage.clump(far, x, roll(138, 152), roll(16, 20), "TT")
  end
  giant(near, 64, 36, 9, "tT", "ttT")
  giant(near, 226, 44, 8, "tT", "ttT")
  for x = 0, W - 1, 20 do
    foliage.clump(near, x, roll(160, 172), roll(15, 19), "ttT")
  end
  return {
    sky = sky, far = far:rect(0, 150, W, 30, "T"), near = near:rect(0, 172, W, 8, "t"),
    clouds = clouds({ { 60, 60, 21 }, { 170, 34, 15 }, { 262, 78, 18 } }, "MMM"),
  }
end

---@param c Canvas
---@param x integer left edge
---@param top integer
---@param width integer
---@param ramp string wall, lit edge and window
---@param roofed boolean a pointed roof instead of battlements
local function tower(c, x, top, width, ramp, roofed)
  local wall, lit, roll = Canvas.pick(ramp, 1), Canvas.pick(ramp, 2), random.new(x)
  c:rect(x, top, width, H, wall):rect(x + width - 1, top + 8, 1, H, lit)
  c:rect(x - 2, top, width + 4, 6, wall):rect(x - 1, top + 6, width + 2, 2, wall)
  if roofed then
    local middle, tip = x + width // 2, top - width * 3 // 2
    c:polygon({ x - 4, top, x + width * 0.25, top - width * 0.6, middle + 0.5, tip,
      x + width * 0.75, top - width * 0.6, x + width + 4, top }, wall)
    c:rect(middle, tip - 6, 1, 9, wall):rect(middle + 1, tip - 6, 4, 2, wall)
  else
    for offset = -2, width, 6 do
      c:rect(x + offset, top - 3, 4, 3, wall)
    end
  end
  for y = top + 12, H - 30, 19 do
    c:rect(x + roll(3, width - 5), y, 2, 4, roll(0, 2) > 0 and Canvas.pick(ramp, 3) or lit)
    c:rect(x + roll(1, width - 6), y + 9, 4, 1, lit):rect(x + roll(1, width - 6), y + 13, 3, 1, lit)
  end
end

---@return table<string, Canvas>
local function keep()
  local sky, far, near = bands("1pqx", { 14, 38, 104 }), layer(), layer()
  local roll = random.new(3)
  for _ = 1, 50 do
    sky:set(roll(0, W), roll(0, 36), Canvas.pick("3345", roll(1, 4)))
  end
  -- The sun, in eclipse while its lantern is stolen.
  sky:ellipse(232, 46, 26, 26, function(x, y) return dither(x, y, 0.5) and "x" or nil end)
  sky:ellipse(232, 46, 22, 22, "x"):ellipse(232, 46, 19, 19, "H")
  sky:ellipse(231, 45, 18, 18, "1")
  for _, wisp in ipairs({ { 206, 60, 34 }, { 262, 68, 26 }, { 70, 84, 44 }, { 140, 98, 30 } }) do
    local x, y, half = table.unpack(wisp)
    sky:ellipse(x, y + 1, half, 2, "x"):ellipse(x + 6, y - 1, half * 0.7, 2.5, "p")
  end

  hills(far, 3, 138, 6, "pp")
  far:rect(40, 112, 92, 40, "p"):rect(196, 120, 80, 30, "p")
  for i, t in ipairs({
    { 34, 96, 14 }, { 58, 80, 12 }, { 78, 62, 20 }, { 104, 88, 12 }, { 126, 102, 14 },
    { 192, 106, 14 }, { 236, 100, 12 }, { 270, 110, 14 },
  }) do
    tower(far, t[1], t[2], t[3], "ppx", i % 4 ~= 1)
  end

  near:rect(0, 138, W, 42, "1")
  for x = 0, W - 1, 8 do
    near:rect(x, 134, 5, 4, "1"):rect(x, 134, 5, 1, "2"):rect(x + 2, roll(141, 147), 4, 1, "2")
  end
  for x = 16, W, 32 do
    near:ellipse(x, 160, 8, 9, "."):rect(x - 8, 160, 16, 14, ".")
  end
  tower(near, 4, 100, 24, "12U", false)
  tower(near, 164, 88, 24, "12U", true)
  return { sky = sky, far = far, near = near }
end

---@param out Output
return function(out)
  for theme, paint in pairs({ meadow = meadow, cave = cave, canopy = canopy, keep = keep }) do
    for name, image in pairs(paint()) do
      out:image(theme .. "_" .. name, image)
    end
  end
end
