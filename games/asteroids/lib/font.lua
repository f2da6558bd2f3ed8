-- Capitals made of glowing lines, since the built-in font is made of pixels.
local neon = require("lib.neon")

local font = {}

-- A glyph is strokes on a grid 4 wide and 6 high. Each pair of digits is a point, and a space lifts the pen.
local GLYPHS = {
  A = "0602204246 0444", B = "00304142334445360600 0333", C = "401001051646", D = "003041453606 0600",
  E = "40000646 0333", F = "400006 0333", G = "4010010516464323", H = "0006 4046 0343", I = "1030 2026 1636",
  J = "4045361605", K = "0006 400346", L = "000646", M = "0600234046", N = "06004640",
  O = "103041453616050110", P = "06003041423303", Q = "103041453616050110 2446", R = "06003041423303 2346",
  S = "40100102133344453606", T = "0040 2026", U = "000516364540", V = "002640", W = "0006234640",
  X = "0046 4006", Y = "002340 2326", Z = "00400646",
  ["0"] = "103041453616050110", ["1"] = "112026 1636", ["2"] = "01103041420646", ["3"] = "003041423313 3344453606",
  ["4"] = "000343 4046", ["5"] = "4000033344453606", ["6"] = "30100105163645443303", ["7"] = "004016",
  ["8"] = "13020110304142331304051636454433", ["9"] = "16364541301001021343", [" "] = "",
}
local ADVANCE = 6.2
local ALIGN = { left = 0, center = 0.5, right = 1 }

---@type table<string, integer[][]> The lines of each glyph, as { x1, y1, x2, y2 }.
local lines = {}
for char, strokes in pairs(GLYPHS) do
  lines[char] = {}
  for stroke in strokes:gmatch("%d+") do
    for i = 1, #stroke - 3, 2 do
      local x1, y1, x2, y2 = stroke:match("(.)(.)(.)(.)", i)
      table.insert(lines[char], { tonumber(x1), tonumber(y1), tonumber(x2), tonumber(y2) })
    end
  end
end

---Writes one line, with its middle at the height of the entity.
---@param words string Capitals, digits and spaces.
---@param size number The height of a letter.
---@param align "left"|"center"|"right"
---@param color string
---@param alpha number
function font.write(words, size, align, color, alpha)
  local unit, weight = size / 6, 0.55 + size / 48
  local x, y = -ALIGN[align] * ((#words - 1) * ADVANCE + 4) * unit, -size / 2
  for char in words:gmatch(".") do
    for _, l in ipairs(lines[char] or error(("the font has no '%s'"):format(char))) do
      neon.line(x + l[1] * unit, y + l[2] * unit, x + l[3] * unit, y + l[4] * unit, color, alpha, weight)
    end
    x = x + ADVANCE * unit
  end
end

return font
