-- Things placed in levels: blocks, machines, markers and doors.

local Canvas = require("canvas")
local frames = require("output").frames

---An outlined panel lit from the upper left.
---@param w integer
---@param h integer
---@param ramp string shadow, face and highlight
---@return Canvas
local function panel(w, h, ramp)
  local c = Canvas.new(w, h):rect(1, 1, w - 2, h - 2, ramp:sub(1, 1))
  return c:rect(1, 1, w - 3, h - 3, ramp:sub(3, 3)):rect(2, 2, w - 4, h - 4, ramp:sub(2, 2))
    :outlined()
end

local EMBLEM = [[
  ..uuuu..
  .uwwYyu.
  uwYYOyyu
  uwYYOyyu
  uYyYOyyu
  uyyOOyOu
  .uyyyOu.
  ..uuuu..
]]

---@param i integer frame; a glint crosses the block in frames 2 to 4
---@return Canvas
local function coin_block(i)
  local c = panel(16, 16, "UOy"):draw(EMBLEM, 4, 4)
  c:set(3, 3, "u"):set(12, 3, "u"):set(3, 12, "u"):set(12, 12, "u")
  return c:shaded(function(x, y, key)
    return i > 1 and key:find("[Oy]") and math.abs(x + y - (i - 1) * 8) < 2 and "Y" or nil
  end)
end

---@return Canvas
local function crate()
  local c = panel(16, 16, "UaA"):rect(3, 3, 10, 10, "E"):rect(4, 4, 9, 9, function(x)
    return x % 3 == 0 and "u" or "U"
  end)
  c:line(4, 12, 12, 4, "a", 2):line(3, 11, 11, 3, "A"):line(5, 12, 12, 5, "E")
  local bracket = Canvas.grid("665 64. 5..")
  c:draw(bracket, 1, 1):draw(bracket:flipped_x(), 12, 1)
  bracket = bracket:flipped_y():recoloured("654", "543")
  return c:draw(bracket, 1, 12):draw(bracket:flipped_x(), 12, 12)
end

---@return Canvas
local function platform()
  local half = Canvas.new(24, 8):draw(panel(48, 7, "uaA")):rect(2, 4, 22, 1, "U")
  half:draw("U U u", 14, 2):draw("UUU", 17, 2):stamp("6ww66 56w54 45443 .3332", 1, 1)
  return half:stamp("Yyyy yOcw UOTc .UUT ..uU", 20, 1):mirrored()
end

---@param top integer row of the pad's upper edge
---@return Canvas
local function spring(top)
  local c = Canvas.new(16, 16)
  c:stamp(Canvas.new(10, 13):rect(0, top + 3, 10, 10 - top, function(x, y)
    local turn = (13 - y + x // 5) % (top < 5 and 3 or 2)
    return turn == 0 and Canvas.pick("56ww666554", x + 1) or x > 1 and x < 8 and "3" or nil
  end), 3, 0)
  c:stamp(".5666665554. 344444443332", 2, 13)
  return c:stamp(".RooYooooRRRr. RRRRRRRRRRRrrr .rrrrrrrrrrqq.", 1, top)
end

---@param top integer row of the flag
---@param phase integer
---@param lit boolean
---@return Canvas
local function checkpoint(top, phase, lit)
  local c, cloth = Canvas.new(16, 32), Canvas.new(16, 32)
  local flag = Canvas.grid([[
    oooooooooo
    RRRyyRRRR.
    RRyYYyRR..
    RRyYYyRR..
    RRRyyRRRR.
    rrrrrrrrrr
  ]])
  if lit then
    for x = 0, 9 do
      local lift = math.floor(math.sin(x * 0.6 - phase * 1.047) * math.min(0.9, x / 4) + 0.5)
      cloth:rect(5 + x, top + lift, 1, 6, function(_, y) return flag:get(x, y - top - lift) end)
    end
  else
    cloth:draw("55... 4554. 44554 34454 34443 .3443 .3.43 ....3", 5, top)
  end
  c:stamp(cloth):stamp(Canvas.new(2, 24):rect(0, 0, 1, 24, "A"):rect(1, 0, 1, 24, "U"), 3, 4)
  c:stamp(lit and ".Yy. YwyO yyOo .Oo." or ".65. 6554 5443 .43.", 2, 1)
  return c:stamp(".6665. 655544 544433", 1, 28)
end

---@param gap integer how far each leaf has swung open
---@return Canvas
local function goal(gap)
  local arch = Canvas.new(32, 48):ellipse(16, 21, 15, 15, "5"):rect(1, 21, 30, 26, "5")
  local hole = Canvas.new(32, 48):ellipse(16, 22, 10, 10, "k"):rect(6, 22, 20, 23, "k")
  ---@param x integer
  ---@param y integer
  ---@return integer
  local function stone(x, y)
    return y >= 21 and y // 6 + 10 or math.floor(math.atan(21 - y, x - 15.5) * 2.228)
  end
  local c = arch:shaded(function(x, y)
    if stone(x, y) ~= stone(x, y + 1) or stone(x, y) ~= stone(x + 1, y) then return "3" end
    if stone(x, y) ~= stone(x, y - 1) or not arch:get(x - 1, y - 1) then return "6" end
    return (hole:get(x + 1, y) or not arch:get(x + 1, y)) and "4" or nil
  end):outlined()
  c:draw(hole:shaded(function(x, y)
    if not (hole:get(x - 1, y) and hole:get(x + 1, y) and hole:get(x, y - 1)) then return "k" end
    local across = math.abs(x - 15.5)
    if across < gap then
      local rise = math.max(0, 26 - y)
      return Canvas.pick("wwYYyO", 1 + math.sqrt(across * across + rise * rise * 0.5) * 0.55)
    end
    local along = math.floor(across - gap)
    if along == 0 then return "e" end
    if y == 22 or y == 38 then return along % 3 == 2 and "6" or "3" end
    if y == 23 or y == 39 then return "2" end
    if along == 2 and (y == 30 or y == 31) then return y == 30 and "Y" or "O" end
    return Canvas.pick(y < 17 and "Euu" or "uUU", along % 3 + 1)
  end))
  c:stamp(Canvas.new(30, 2):fill("4"):rect(0, 0, 30, 1, "6"), 1, 45)
  c:stamp(Canvas.new(10, 10):ball(5, 5, 5, 5, "oOyY"):ellipse(5, 5, 3, 3, "o")
    :ellipse(5, 5, 2, 2, gap > 0 and "w" or "Y"), 11, 1)
  c:draw("..lG. .lGg. lGgf. Ggl.. .fGg. .lG.. .Gf.. ..g.. .lG.. .g...", 1, 12)
  return c:draw("..l. .lGg ..Gf .lg. lGGg Ggf. .lGg lGgf", 27, 36)
end

---@param lit boolean
---@return Canvas
local function target(lit)
  local c = Canvas.new(16, 16):ball(8, 8, 7, 7, lit and "gGl" or "rRR")
  c:ball(8, 8, 5.2, 5.2, lit and "LYY" or "6ww"):ellipse(8, 8, 3.2, 3.2, lit and "G" or "R")
  return c:rect(7, 7, 2, 2, lit and "w" or "y"):outlined()
end

---@return Canvas
local function gate()
  local c = Canvas.new(16, 48)
  for x = 2, 12, 5 do
    c:stamp(Canvas.grid(("64 "):rep(44) .. "w5 6."), x, 1)
  end
  for y = 1, 37, 12 do
    c:stamp("56666666666654 4yO44yO44yO443 33333333333332", 1, y)
  end
  return c
end

---@param out Output
return function(out)
  local empty = panel(16, 16, "EuU"):draw(Canvas.grid(EMBLEM):recoloured("uwYyO", "eEEEE"), 4, 4)
  out:sheet("block", {
    { "full", frames(4, coin_block), durations = { 1.2, 0.07, 0.07, 0.07 } },
    { "empty", { empty } },
  })
  out:sheet("crate", { { "idle", { crate() } } })
  out:sheet("platform", { { "idle", { platform() } } })
  local rest = spring(5)
  out:sheet("spring", {
    { "idle", { rest } },
    { "bounce", { spring(9), spring(1), spring(3), spring(7), rest }, fps = 16, loop = false },
  })
  out:sheet("checkpoint", {
    { "off", { checkpoint(18, 0, false) } },
    { "raise", frames(5, function(i) return checkpoint(({ 18, 14, 10, 7, 6 })[i], i, true) end),
      fps = 14, loop = false },
    { "on", frames(6, function(i) return checkpoint(6, i - 1, true) end), fps = 10 },
  })
  out:sheet("goal", {
    { "idle", { goal(0) } },
    { "open", frames(4, function(i) return goal(i * 2) end), fps = 10, loop = false },
  })
  local sign = Canvas.new(16, 16):stamp(("Uu "):rep(14), 7, 1):stamp([[
    AAAAAAAAAAAAAa
    AaaaaaaaaaaaaU
    AaEEEaEEaEEEaU
    .aaaaaaaaaaaaU
    AaEEaEEEEaEaa.
    aaaaaaaaaaaaaU
    UUUUUUUUUUUUUu
  ]], 1, 3)
  out:sheet("sign", { { "idle", { sign } } })
  out:sheet("target", { { "off", { target(false) } }, { "on", { target(true) } } })
  out:sheet("gate", { { "idle", { gate() } } })
end
