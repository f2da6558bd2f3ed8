-- One-shot particles.

local Canvas = require("canvas")
local frames = require("output").frames

---@param i integer frame, 1 to 5
---@return Canvas
local function dust(i)
  local radius = ({ 1.8, 2.6, 2.4, 1.7, 1 })[i]
  local half = Canvas.new(8, 16):ball(({ 5, 3.5, 2.5, 2, 1.5 })[i], 15 - i, radius, radius, "6ww")
  if i < 4 then half:rect(8 - i, 15, 1 + i // 3, 1, "6") end
  return half:mirrored()
end

---@param i integer frame, 1 to 4
---@return Canvas
local function spark(i)
  local c, key = Canvas.new(16, 16), Canvas.pick("wYyo", i)
  local inner, outer = ({ 0, 2, 5, 7 })[i], ({ 4, 6, 7, 7 })[i]
  for _, d in ipairs({ { 1, 0 }, { 0, 1 }, { 0.6, 0.6 }, { 0.6, -0.6 } }) do
    for sign = -1, 1, 2 do
      local dx, dy = d[1] * sign, d[2] * sign
      c:line(8 + dx * inner, 8 + dy * inner, 8 + dx * outer, 8 + dy * outer, key)
    end
  end
  return i == 1 and c:outlined("y") or c
end

---@param i integer frame, 1 to 6
---@return Canvas
local function puff(i)
  local c = Canvas.new(16, 16)
  local spread, radius = ({ 1.5, 3.6, 4.7, 5.6, 6.2, 6.8 })[i], ({ 3, 3.8, 3.1, 2.3, 1.5, 0.8 })[i]
  for lobe = 0, 5 do
    local angle, size = lobe * 1.047 + i * 0.1, radius * (1 - lobe % 2 * 0.2)
    c:ball(8 + math.cos(angle) * spread, 8 + math.sin(angle) * spread, size, size, "56www")
  end
  return i <= 2 and c:ellipse(8, 8, 3, 3, "w") or c
end

---@param i integer frame, 1 to 5
---@return Canvas
local function debris(i)
  local c = Canvas.new(16, 16)
  for _, speed in ipairs({ { -1.2, -2.9 }, { 1.2, -3.2 }, { -1, -0.9 }, { 1.1, -1.3 } }) do
    local chip = Canvas.grid(i < 4 and "Aa. aUu" or i == 4 and "aU" or "U")
    local x, y = 7 + speed[1] * i, 7 + speed[2] * i + 0.5 * i * i
    c:stamp(i % 2 == 0 and chip:turned() or chip, x, y, "e")
  end
  return c
end

---@param out Output
return function(out)
  out:sheet("effects", {
    { "dust", frames(5, dust), fps = 16, loop = false },
    { "spark", frames(4, spark), fps = 20, loop = false },
    { "puff", frames(6, puff), fps = 16, loop = false },
    { "debris", frames(5, debris), fps = 14, loop = false },
  })
end
