-- The horned king, who keeps the sun-lantern behind the bars of his breastplate, and his orb.

local Canvas = require("canvas")
local frames = require("output").frames

local HORN = [[
  ..w....
  .wA....
  wAa....
  wAa....
  wAAa...
  AwAAaa.
  aAAAAAa
  .UaaAAa
  ...UUaU
]]
local HELM = [[
  .y....yY....y.
  .yO..yYyO..yO.
  .yyOyyRryOyyO.
  .OOOOOrqOOOOU.
  45666665666654
  456w6665666554
  34kk556565kk43
  34kRkkk5kkRk43
  34kyYRkkRYyk43
  345kkkkkkkk543
  23455kkkk55432
  .345kwkkwk543.
  .234kkkkkk432.
  ..2345555432..
]]
local PAULDRON = [[
  .w.........
  .6w..w.....
  .56556w5...
  .456666654.
  456w6665543
  45666555443
  45555544432
  yyO4444332U
  .UOyyOOOUU.
]]
local FIST = ".yyOOU. 4566543 56w6654 5666554 5454543 4353432 .33.32."
local BOOT = ".344432... .455432... .yyOOUU... .4554433.. 456665543. 4555544443"
local FURNACE = [[
  ...UOOOOU...
  .UOkoOOokOU.
  .OokyYYykoO.
  UoOkYwwYkOoU
  UoOkYwwYkOoU
  .UokyYYykoU.
  .uUkoOOokUu.
  ...uUUUUu...
]]

---@param c Canvas
---@param x number
---@param y number
---@param radius number
---@return Canvas
local function draw_orb(c, x, y, radius)
  c:ellipse(x, y, radius + 1, radius + 1, "p"):ellipse(x, y, radius, radius, "v")
  return c:ellipse(x, y, radius - 1, radius - 1, "V"):ellipse(x, y, radius / 2, radius / 2, "w")
end

---@class BossPose
---@field x integer? lean
---@field y integer? crouch
---@field nod integer?
---@field wind integer? how far the cape's hem is blown
---@field feet integer[]? offsets of the back and front boot: x, y, x, y
---@field hands integer[]? offsets of the back and front fist: x, y, x, y
---@field orb number? radius of the orb above the front fist
---@field dim boolean? whether the furnace burns low

---@param p BossPose
---@return Canvas
local function pose(p)
  local x, y, wind = p.x or 0, p.y or 0, p.wind or 0
  local feet, hands = p.feet or { 0, 0, 0, 0 }, p.hands or { 0, 0, 0, 0 }
  local c = Canvas.new(48, 48)

  local hem = 46 - wind
  c:stamp(Canvas.new(48, 47):polygon({
    13 + x, 18 + y, 34 + x, 18 + y, 38, 44, 30, 42, 24, 45, 16, 43, 12 - wind, hem + 1,
    9 - wind, hem - 3, 5 - wind, hem, 7 - wind // 2, 32 + y // 2,
  }, function(px, py) return Canvas.pick("qrRrr", 1 + (px + py * (3 + wind) // 12) % 5) end))

  for side = 0, 1 do
    local fx, fy = 13 + side * 13 + feet[side * 2 + 1], 41 + feet[side * 2 + 2]
    c:stamp(Canvas.new(48, 47):line(19 + side * 10, 35, fx + 4, fy, "2", 5)):stamp(BOOT, fx, fy)
  end

  local body = Canvas.new(48, 47):ball(24 + x, 27 + y, 12, 10.5, "223445")
  body:rect(15 + x, 34 + y, 19, 2, "E"):rect(15 + x, 34 + y, 19, 1, "u")
  c:stamp("45554 34443 yOOUU", 14 + x, 36 + y // 2):stamp("45543 34432 yOOUU", 30 + x, 36 + y // 2)
  c:stamp(body):stamp("yYyyO ORrqU .OUU.", 22 + x, 35 + y)
  local furnace = Canvas.grid(FURNACE)
  c:stamp(p.dim and furnace:recoloured("wYyo", "YyOR") or furnace, 19 + x, 25 + y)

  local pauldron, horn = Canvas.grid(PAULDRON), Canvas.grid(HORN)
  local fists = {}
  for side = 0, 1 do
    local hx = 6 + side * 30 + x + hands[side * 2 + 1]
    local hy = math.min(40, 30 + y + hands[side * 2 + 2])
    local arm = Canvas.new(48, 47):line(12 + side * 25 + x, 23 + y, hx + 3, hy + 2, "3", 5)
    c:stamp(arm:shaded(function(px, py)
      if (py - y) % 3 == 0 or not arm:get(px + 1, py) then return "2" end
      return not arm:get(px - 2, py) and "4" or nil
    end))
    c:stamp(side == 0 and pauldron or pauldron:flipped_x(), 7 + side * 24 + x, 15 + y)
    fists[side + 1] = { hx, hy }
  end
  local head_y = 9 + y + (p.nod or 0)
  c:stamp(horn, 12 + x, head_y - 3):stamp(horn:flipped_x(), 32 + x, head_y - 3)
  c:stamp(HELM, 19 + x, head_y)
  for i, at in ipairs(fists) do
    local fist = Canvas.grid(FIST)
    c:stamp(hands[i * 2] < -8 and fist:flipped_y() or fist, at[1], at[2])
  end
  if p.orb then draw_orb(c, fists[2][1] + 3.5, fists[2][2] - 4.5, p.orb) end
  return c
end

---Light breaks through the armour.
---@param c Canvas
---@param reach number
---@return Canvas
local function with_rays(c, reach)
  for ray = 0, 6 do
    local angle = ray * 0.9 + reach * 0.02
    local dx, dy = math.cos(angle) * reach, math.sin(angle) * reach
    c:line(24, 32, 24 + dx, 32 + dy, "y"):line(24, 32, 24 + dx * 0.6, 32 + dy * 0.6, "Y", 2)
  end
  return c:ellipse(24, 32, reach / 4, reach / 4, "w")
end

---@return Canvas
local function wreck()
  local c, horn = Canvas.new(48, 48), Canvas.grid(HORN)
  c:stamp(Canvas.new(48, 47):ball(23, 47, 20, 7, "qrR"))
  c:stamp(PAULDRON, 4, 38):stamp(FIST, 38, 40):stamp(horn, 11, 30):stamp(horn:flipped_x(), 31, 33)
  return c:stamp(Canvas.grid(HELM):recoloured("RY", "kk"):draw("kkkkkkkk", 3, 8), 18, 33)
end

---@param out Output
return function(out)
  local raised = { -2, -15, 2, -15 }
  local recoil = { x = -2, nod = -1, hands = { -1, -6, 4, -10 }, feet = { 0, 0, 2, -2 } }
  local kneel = { y = 4, nod = 2, hands = { 0, 6, 0, 6 }, dim = true }
  local hurt = pose(recoil)
  local flash = hurt:flashed()
  out:sheet("boss", {
    { "idle", frames(4, function(i)
      local y, lag = ({ 0, 1, 1, 0 })[i], ({ 0, -1, 0, 1 })[i]
      return pose({ y = y, hands = { 0, lag, 0, lag }, wind = ({ 0, 1, 2, 1 })[i], dim = i > 2 })
    end), fps = 5 },
    { "walk", frames(6, function(i)
      local stride, lift = { 3, 0, -3, -3, 0, 3 }, { 0, 0, 0, -2, -3, -2 }
      local j = (i + 2) % 6 + 1
      return pose({
        x = 1, y = ({ 1, 0, -1 })[(i - 1) % 3 + 1], wind = 1 + i % 3,
        feet = { stride[i], lift[i], stride[j], lift[j] },
        hands = { stride[j] * 2 // 3, 0, stride[i] * 2 // 3, -1 },
      })
    end), fps = 9 },
    { "leap", frames(2, function(i)
      return pose({ y = -2, hands = raised, feet = { -1, 0, 2, -4 }, wind = i * 2 })
    end), fps = 8 },
    { "land", {
      pose({ y = 6, nod = 2, hands = { -3, 9, 3, 9 }, feet = { -3, 0, 3, 0 }, wind = 4 }),
      pose({ y = 4, nod = 1, hands = { -3, 9, 3, 9 }, feet = { -3, 0, 3, 0 }, wind = 2 }),
      pose({ y = 2, hands = { -1, 2, 1, 2 }, feet = { -1, 0, 1, 0 } }),
    }, durations = { 0.1, 0.18, 0.12 }, loop = false },
    { "throw", {
      pose({ x = -1, hands = { 0, 0, 3, -11 }, orb = 2 }),
      pose({ x = -2, y = -1, hands = { 1, -2, 3, -18 }, orb = 4 }),
      pose({ x = 2, y = 2, hands = { -3, -3, 2, -7 }, feet = { -2, 0, 3, 0 }, wind = 4 }),
      pose({ x = 1, y = 1, hands = { -1, -1, 2, -2 }, feet = { -1, 0, 2, 0 }, wind = 2 }),
    }, durations = { 0.14, 0.2, 0.12, 0.12 }, loop = false },
    { "hurt", { flash, hurt }, durations = { 0.06, 0.14 } },
    { "die", {
      flash, hurt, pose(kneel), with_rays(pose(kneel), 10), with_rays(pose(kneel), 17),
      with_rays(pose(kneel):flashed(), 23), wreck(),
    }, durations = { 0.08, 0.25, 0.35, 0.15, 0.15, 0.15, 0.6 }, loop = false },
  })

  out:sheet("orb", {
    { "fly", frames(4, function(i)
      local c = draw_orb(Canvas.new(12, 12), 6, 6, 4 + i % 2 * 0.6)
      local dx, dy = math.cos(i * 0.785) * 4.6, math.sin(i * 0.785) * 4.6
      return c:set(6 + dx, 6 + dy, "w"):set(6 - dx, 6 - dy, "w")
    end), fps = 12 },
    { "burst", frames(4, function(i)
      local radius = math.min(6, 3 + i)
      local c = Canvas.new(12, 12):ellipse(6, 6, radius, radius, function(x, y)
        return (i < 3 or (x // 2 + y // 2) % (i - 1) == 0) and Canvas.pick("wVVv", i) or nil
      end)
      return c:ellipse(6, 6, i * 1.5 - 1, i * 1.5 - 1.2, ".")
    end), fps = 16, loop = false },
  })
end
