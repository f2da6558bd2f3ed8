-- Pickups, the arrow and the HUD icons.

local Canvas = require("canvas")
local frames = require("output").frames

local COINS = {
  [[
    ..YYyy..
    .YyyyyO.
    YyyYOyyO
    YyyYOyyO
    YyyYOyyO
    yyyYOyyO
    yyyYOyyo
    yyyOOyOo
    .OyyyOo.
    ..OOoo..
  ]],
  "..Yy.. .YyyO. YyYOyO YyYOyO YyYOyO yyYOyO yyYOyo yyOOOo .OyOo. ..Oo..",
  ".Yy. YyOo YyOo YyOo YyOo yyOo yyOo yyOo yOOo .Oo.",
  "wY wY Yy Yy Yy Yy yO yO yO Oo",
}
local HEART = [[
  .RRR..RRR.
  RVwRRRRRRr
  RwVRRRRRRr
  RRRRRRRRRr
  rRRRRRRRrr
  .rRRRRRrr.
  ..rRRRrr..
  ...rRrr...
  ....rr....
]]
local SMALL_HEART = ".RR..RR. RwVRRRRr RVRRRRRr RRRRRRrr .RRRRrr. ..RRrr.. ...rr..."
local SMALL_COIN = "..YYyy.. .YyyyyO. YyyYOyyO YyyYOyyO yyyYOyyo yyyOOyOo .OyyyOo. ..OOoo.."
local CLOCK = "..yyyO.. .ywwwwO. ywwkwwwO ywwkwwwO ywwkkk6U Owwwww6U .Oww66U. ..OUUU.."
local ARROW = "RRo.......w... .RwAAAAAAA6www rrR.......55.."
local LANTERN = [[
  ....yy....
  ...y..O...
  ...y..O...
  ....yO....
  ...YyyO...
  .YYyyyOOU.
  yyyOOOOUUu
  .UoOOOOou.
  .OOyYYyOU.
  .OyYwwYyU.
  .OYwwwwYU.
  .OYwwwwYU.
  .OyYwwYyU.
  .OOyYYyOU.
  .UoOOOOou.
  YyyyOOOUUu
  ..OOUUUu..
  ....Ou....
]]

---@param size integer
---@param shape Canvas|string
---@param line string? outline colour
---@return Canvas
local function centred(size, shape, line)
  if type(shape) == "string" then shape = Canvas.grid(shape) end
  return Canvas.new(size, size):stamp(shape, (size - shape.w) // 2, (size - shape.h) // 2, line)
end

---@param i integer frame, 1 to 4
---@return Canvas
local function collect(i)
  if i == 1 then return centred(16, Canvas.grid(COINS[1]):flashed(), "y") end
  local corner = Canvas.new(8, 8):line(7, 4 - i, 7, 11 - i * 2 - i // 2, Canvas.pick("wwYy", i))
  corner:line(4 - i, 7, 11 - i * 2 - i // 2, 7, Canvas.pick("wwYy", i)):set(6 - i, 6 - i, "y")
  if i == 2 then corner:draw(".Y Yw", 6, 6) end
  local half = corner:mirrored()
  return Canvas.new(16, 16):draw(half):draw(half:flipped_y(), 0, 8)
end

---@param i integer frame, 1 to 4
---@return Canvas
local function lantern(i)
  local body = Canvas.grid(LANTERN)
  if i % 2 == 0 then body:draw(i == 2 and "yYwwYy YwwwwY" or "OyYYyO", 2, 8) end
  if i == 4 then body:draw("yYwwYy yYwwYy", 2, 10) end
  local c = Canvas.new(16, 24):stamp(body, 3, 5, "e")
  for spark, at in ipairs({ { 1, 7 }, { 14, 19 }, { 14, 6 }, { 1, 17 } }) do
    local age = (i - spark) % 4
    if age == 0 then c:draw(".y. ywy .y.", at[1] - 1, at[2] - 1) end
    if age == 1 then c:set(at[1], at[2] - 1, "Y") end
  end
  return c
end

---@param out Output
return function(out)
  out:sheet("coin", {
    { "spin", frames(6, function(i)
      local face = Canvas.grid(COINS[i <= 4 and i or 8 - i])
      return centred(16, i > 4 and face:flipped_x() or face, "E")
    end), fps = 10 },
    { "collect", frames(4, collect), fps = 16, loop = false },
  })
  local heart = centred(16, HEART)
  out:sheet("heart", {
    { "idle", {
      heart, centred(16, Canvas.grid(HEART):resized(12, 11)), heart, heart:shifted(0, 1),
    }, durations = { 0.3, 0.12, 0.2, 0.25 } },
  })
  out:sheet("lantern", { { "glow", frames(4, lantern), fps = 7 } })

  local arrow = Canvas.new(16, 8):stamp(ARROW, 1, 3)
  local stuck = arrow:shifted(0, 0):rect(13, 0, 3, 8, ".")
  out:sheet("arrow", {
    { "fly", { arrow, arrow:recoloured("Ror", "owR") }, fps = 14 },
    { "stuck", { stuck } },
  })
  out:sheet("hud", {
    { "heart_full", { centred(10, SMALL_HEART) } },
    { "heart_empty", { centred(10, Canvas.grid(SMALL_HEART):recoloured("RrwV", "3244")) } },
    { "coin", { centred(10, SMALL_COIN) } },
    { "clock", { centred(10, CLOCK) } },
  })
end
