-- The game's logo and the engine's splash.

local Canvas = require("canvas")

-- Outlines of the letters, 32 units tall.
local LETTERS = {
  { 0, 0, 24, 0, 24, 10, 21, 10, 18, 6, 11, 6, 11, 13, 19, 13, 19, 19, 11, 19, 11, 28, 14, 30,
    14, 32, 0, 32, 0, 30, 3, 28, 3, 4, 0, 2 },
  { 0, 0, 14, 0, 14, 2, 11, 4, 11, 26, 17, 26, 20, 21, 23, 21, 23, 32, 0, 32, 0, 30, 3, 28, 3, 4,
    0, 2 },
  { 0, 0, 23, 0, 23, 9, 20, 9, 17, 6, 11, 6, 11, 13, 19, 13, 19, 19, 11, 19, 11, 26, 17, 26,
    20, 23, 23, 23, 23, 32, 0, 32, 0, 30, 3, 28, 3, 4, 0, 2 },
  { 0, 0, 26, 0, 26, 10, 23, 10, 20, 6, 17, 6, 17, 28, 20, 30, 20, 32, 6, 32, 6, 30, 9, 28, 9, 6,
    6, 6, 3, 10, 0, 10 },
  { 10, 0, 17, 0, 20, 2, 22, 0, 24, 0, 24, 11, 21, 11, 17, 6, 12, 6, 9, 9, 8, 13, 8, 19, 9, 23,
    12, 26, 18, 26, 22, 22, 24, 24, 24, 28, 18, 32, 10, 32, 5, 30, 2, 26, 0, 20, 0, 12, 2, 6,
    5, 2 },
  { 0, 0, 13, 0, 13, 2, 11, 4, 11, 13, 17, 13, 17, 4, 15, 2, 15, 0, 28, 0, 28, 2, 25, 4, 25, 28,
    28, 30, 28, 32, 15, 32, 15, 30, 17, 28, 17, 19, 11, 19, 11, 28, 13, 30, 13, 32, 0, 32, 0, 30,
    3, 28, 3, 4, 0, 2 },
}

---@param points number[]
---@return Canvas letter, integer width
local function gilded(points)
  local width = 0
  for i = 1, #points, 2 do
    width = math.max(width, points[i])
  end
  local shape = Canvas.new(width, 32):polygon(points, "r")
  local face = shape:shaded(function(x, y)
    if not shape:get(x, y - 1) then return y < 16 and "w" or "Y" end
    if not shape:get(x - 1, y) then return "Y" end
    if not (shape:get(x + 1, y) and shape:get(x, y + 1)) then return y < 16 and "O" or "R" end
    return Canvas.pick("YyyOOo", 1.2 + (y + (x + y) % 2) / 5.6)
  end)
  local c = Canvas.new(width, 36):draw(shape:recoloured("r", "q"), 0, 4)
  return c:draw(shape, 0, 2):draw(shape, 0, 1):draw(face), width
end

---@return Canvas
local function logo()
  local c, x = Canvas.new(180, 56), 9
  local arrow = Canvas.new(180, 56):rect(8, 47, 154, 1, "A"):rect(8, 48, 154, 1, "a")
  arrow:rect(8, 49, 154, 1, "u")
  local vane = Canvas.new(30, 4):polygon({ 0, 0, 21, 0, 28, 4, 5, 4 }, function(px, py)
    return Canvas.pick("RRRRwwRRRRr", (px - py) % 11 + 1)
  end)
  arrow:draw(vane, 4, 43):draw(vane:flipped_y():recoloured("Rrw", "rq6"), 4, 50)
  arrow:polygon({ 157, 43, 177, 48.5, 157, 54, 161, 48.5 }, function(_, y)
    return Canvas.pick("6w5", y - 46)
  end)
  for _, at in ipairs({ 34, 152 }) do
    arrow:draw("YyYy yOyO yOyO OoOo UuUu", at, 46)
  end
  c:stamp(arrow)
  for _, points in ipairs(LETTERS) do
    local letter, width = gilded(points)
    c:stamp(letter, x, 4)
    x = x + width + 3
  end
  c = c:outlined()
  local glint = "...w... ...w... ..YwY.. wwwwwww ..YwY.. ...w... ...w..."
  return c:draw(glint, 7, 1):draw(glint, 136, 1)
end

local GLYPHS = {
  e = "....... ....... ....... .wwwww. ww...ww ww...ww wwwwwww ww..... ww...ww .wwwww.",
  n = "....... ....... ....... wwwwww. www..ww ww...ww ww...ww ww...ww ww...ww ww...ww",
  g = "....... ....... ....... .wwwwww ww...ww ww...ww ww...ww ww...ww .wwwwww .....ww "
    .. "ww...ww .wwwww.",
  i = "ww ww .. ww ww ww ww ww ww ww",
  r = "...... ...... ...... ww.www wwww.. www... ww.... ww.... ww.... ww....",
  u = "....... ....... ....... ww...ww ww...ww ww...ww ww...ww ww...ww ww..www .wwwwww",
  ["-"] = "..... ..... ..... ..... ..... ..... wwwww",
}

---A cog with a play triangle and speed lines, above the name.
---@return Canvas
local function splash()
  local cog = Canvas.new(30, 30):fill(function(x, y)
    local dx, dy = x - 14.5, y - 14.5
    local radius = math.sqrt(dx * dx + dy * dy)
    return radius < (math.cos(math.atan(dy, dx) * 8) > 0 and 14.2 or 11) and "B" or nil
  end)
  local mark = cog:shaded(function(x, y)
    return not cog:get(x, y - 1) and "I" or not cog:get(x, y + 1) and "b" or y < 15 and "s" or nil
  end)
  mark:ellipse(15, 15, 8.2, 8.2, "n"):polygon({ 12, 9.5, 21, 15, 12, 20.5 }, function(_, y)
    return y < 15 and "y" or "O"
  end)
  local c = Canvas.new(120, 48):draw(mark, 45, 1)
  c:rect(33, 10, 10, 2, "B"):rect(26, 15, 16, 2, "s"):rect(35, 20, 8, 2, "b")
  local x, name = 20, "engine-run"
  for i = 1, #name do
    local glyph = Canvas.grid(GLYPHS[name:sub(i, i)])
    c:draw(i > 7 and glyph:recoloured("w", "y") or glyph, x, 34)
    x = x + glyph.w + 2
  end
  return c:outlined()
end

---@param out Output
return function(out)
  out:image("logo", logo())
  out:image("splash", splash())
end
