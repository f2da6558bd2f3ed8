-- The four tilesets. All share one layout of 16 columns:
--
--   0-46   blob ground        56-59  one-way platform   66-70  liquid surface, body
--   47     interior variant   60-61  ladder, its top    71     back wall
--   48-49  steep slopes       62     breakable brick    72-75  animated decoration
--   50-53  gentle slopes      63     solid block        76-81  standing, hanging decorations
--   54-55  interior variants  64-65  spikes             82-85  wide and tall props

local Canvas = require("canvas")
local decorations = require("decorations")
local ground = require("ground")

local SLOPES = { { 0, 16 }, { 16, 0 }, { 0, 8 }, { 8, 16 }, { 16, 8 }, { 8, 0 } }

---@param pattern Pattern
---@param ramp string crevice, shadow, face and highlight
---@return Canvas
local function masonry(pattern, ramp)
  return Canvas.new(16, 16):fill(function(x, y)
    return Canvas.pick(ramp, ground.relief(pattern, x, y))
  end)
end

---Surface columns whose thickness varies.
---@param top string keys from the outline down; the last one stretches
---@param bottom string keys of the fringe and its shadow
---@param extra string rows added in each column, as digits
---@return string[]
local function cap(top, bottom, extra)
  local columns = {}
  for digit in extra:gmatch("%d") do
    local rows = tonumber(digit)
    columns[#columns + 1] = top:sub(1, -2) .. top:sub(-2, -2):rep(rows // 2)
      .. top:sub(-1):rep((rows + 1) // 2) .. bottom
  end
  return columns
end

---@param base string
---@param light string
---@param dark string
---@return Canvas
local function speckled(base, light, dark)
  return Canvas.new(16, 16):fill(base):rect(2, 3, 2, 1, light):rect(2, 4, 2, 1, dark)
    :set(11, 7, dark):rect(8, 12, 2, 1, dark)
end

---@param text string a grid of the surface, 16 pixels wide
---@return string[]
local function columns_of(text)
  local grid, columns = Canvas.grid(text), {}
  for x = 0, grid.w - 1 do
    columns[x + 1] = ""
    for y = 0, grid.h - 1 do
      columns[x + 1] = columns[x + 1] .. (grid:get(x, y) or "")
    end
  end
  return columns
end

local LEAVES = [[
  dddddddddddddddd
  lLLLllGlLLlllLlG
  llLllGgllLllGllG
  GlllGgfGlllGgGGg
  gGlGgfggGlGgfggf
  fgGgfGGfgGgfGGGf
  gfffgGGgfffggGgf
  gfefggGgfefeggfg
  fe.efggfe.e.effe
  e...effe.....ee.
  .....ee.........
]]
local PEBBLES = ground.cobbles({ 3, 2, 11, 4, 6, 8, 15, 10, 9, 14, 2, 14 }, 1.2)
local BOULDERS = ground.cobbles({ 3, 3, 12, 1, 9, 8, 0, 10, 7, 14 }, 1.5)
local BARK = ground.cobbles({ 3, 1, 11, 4, 2, 7, 10, 10, 1, 12, 9, 15 }, 7)
local BRICKS = ground.bricks(8, 4)
local SLAB = "k65543k"

---@class Theme: GroundStyle
---@field name string
---@field buried string[] three grids set into interior variants
---@field timber string platforms and ladders, from dark to light
---@field stone string the solid block, from dark to light
---@field liquid string from dark to light
---@field wall Canvas

---@type Theme[]
local THEMES = {
  {
    name = "meadow", pattern = PEBBLES, rim = "uUUa", middle = "EuuU", edge = "e", ragged = true,
    core = speckled("E", "u", "e"), cap = cap("fLlG", "ge", "1232112343212321"),
    buried = {
      "..uuU.... .uUUuu... .uuuue... ..eee..uu .......ee",
      "u....... .uu..u.. .e.uue.. ...eeu.. ......uu ......e.",
      "..uUUu. .Uueeuu .UeuUeu .uueeue ..euue. ...ee..",
    },
    timber = "uUaA", stone = "3456", liquid = "NbBsI", wall = masonry(BOULDERS, "1eee"),
  },
  {
    name = "cave", pattern = BOULDERS, rim = "2345", middle = "1233", edge = "k", ragged = true,
    core = speckled("1", "2", "k"), cap = cap("kMmT", "t1", "1101231001121001"),
    buried = {
      "..233... .23222.. .22222.. ..kkk.22 ......kk",
      "...t.... ..tTD... ..tDD.t. ...D..D. ..kk..k.",
      ".P..... PvP.... pPp..P. .p...p. .k.....",
    },
    timber = "EuUa", stone = "3456", liquid = "fgGlL", wall = masonry(BOULDERS, "knnn"),
  },
  {
    name = "canopy", pattern = BARK, rim = "EUUa", middle = "eEuu", edge = "k", ragged = true,
    core = masonry(BARK, "eEEE"), cap = columns_of(LEAVES),
    buried = {
      "..eeee.. .euuuue. euEeeEue euEeeEue .eEuuEe. ..eeee..",
      "..uuu.. .ueeeu. ueOeOeu ueeeeeu ueeeeeu .ueeeu. ..eee..",
      ".....gf ..gf.ff .gff.e. .ffee.. ..ee...",
    },
    timber = "uUaA", stone = "DtTm", liquid = "pPvVw", wall = masonry(BARK, "keee"),
  },
  {
    name = "keep", pattern = BRICKS, rim = "2445", middle = "1334", edge = "k",
    core = masonry(BRICKS, "1222"),
    cap = { "k66654k", SLAB, SLAB, SLAB, SLAB, SLAB, SLAB, "k53333k" },
    buried = {
      "....... 3333333 3333332 3222222",
      "...1... ...1... ..1.... ..11... ....1.. ....1..",
      "....... kkkkkkk k111111 k111111",
    },
    timber = "EuUa", stone = "3456", liquid = "rRoOY", wall = masonry(ground.bricks(16, 8), "k111"),
  },
}

---@param theme Theme
---@param left boolean whether the platform ends on the left
---@param right boolean
---@return Canvas
local function one_way(theme, left, right)
  local c = Canvas.new(16, 16):draw([[
    kkkkkkkkkkkkkkkk
    AAAAAAAaAAAAAAAa
    auaaaaaUaaaaauaU
    aaaUUaaUaUUaaaaU
    UUUUUUUuUUUUUUUu
    kkkkkkkkkkkkkkkk
  ]])
  local finish = Canvas.grid(".kkkkkk kAAAAAA kaauaaa kaaaaaa kUUUUUU .kkkkkk ..kUuk. ...kk..")
  if left then c:rect(0, 0, 7, 8, "."):draw(finish) end
  if right then c:rect(9, 0, 7, 8, "."):draw(finish:flipped_x(), 9) end
  return c:recoloured("uUaA", theme.timber)
end

---@param theme Theme
---@return Canvas
local function ladder(theme)
  local rung = ".kaUkkkkkkkkaUk. .kaUAAAAAAAAaUk. .kuUUUUUUUUUuUk. .kaUkkkkkkkkaUk. "
  local rails = (".kaUk......kaUk. "):rep(2)
  return Canvas.new(16, 16):draw((rails .. rung .. rails):rep(2)):recoloured("uUaA", theme.timber)
end

---@return Canvas
local function breakable()
  local c = Canvas.new(16, 16):rect(1, 1, 14, 14, function(x, y)
    return Canvas.pick("EUaA", ground.relief(ground.bricks(8, 5), x, y - 1))
  end)
  return c:draw("...E ..E. ..E. .E.. E... .E.. ..E. ..EE .E..", 7, 3):outlined()
end

---@param theme Theme
---@return Canvas
local function solid_block(theme)
  local c = Canvas.new(16, 16):rect(1, 1, 14, 14, function(x, y)
    if y < 3 and y <= x and x + y < 16 then return "6" end
    if y > 12 and y >= x and x + y > 14 then return "3" end
    return x < 3 and "5" or x > 12 and "3" or "4"
  end)
  return c:draw("..33.. .3445. 345545 345545 .3445. ..55..", 5, 5):outlined()
    :recoloured("3456", theme.stone)
end

---@return Canvas
local function spikes()
  local spike = "...k.... ..kwk... ..kwk... .kw65k.. .kw65k.. kww654k. kw6554k. rRRrrrqk"
  return Canvas.new(16, 16):draw(spike, 0, 8):draw(spike, 8, 8)
end

---@param theme Theme
---@param frame integer? 0 to 3 for the surface; nil for the body
---@return Canvas
local function liquid(theme, frame)
  local c = Canvas.new(16, 16, true):fill("b")
  if not frame then
    return c:rect(2, 4, 3, 1, "N"):rect(10, 11, 4, 1, "N"):recoloured("Nb", theme.liquid)
  end
  c:fill(function(x, y)
    local down = y - math.floor(2.5 + math.sin((x + 0.5 + frame * 4) * math.pi / 8) * 1.2)
    if down < 0 then return "." end
    return Canvas.pick("IssBBBBb", down + 1 + (down > 4 and (x + y) % 2 or 0))
  end)
  c:draw(({ "... .B.", ".s. s.s .s.", ".I. I.s .s.", "s.s ... ..." })[frame + 1], 4, 12 - frame * 2)
  return c:rect(11 - frame % 2, 12, 2 + frame % 2 * 2, 1, "B"):recoloured("NbBsI", theme.liquid)
end

---@param theme Theme
---@return Canvas
local function tileset(theme)
  local sheet = Canvas.new(256, 96)
  ---@param first integer
  ---@param tiles Canvas[]
  local function put(first, tiles)
    for i, tile in ipairs(tiles) do
      local index = first + i - 1
      sheet:draw(tile, index % 16 * 16, index // 16 * 16)
    end
  end

  for i, mask in ipairs(ground.masks()) do
    put(i - 1, { ground.blob(theme, mask) })
  end
  for i, index in ipairs({ 47, 54, 55 }) do
    put(index, { ground.blob(theme, 255):draw(theme.buried[i], 4, 3 + i // 3 * 4) })
  end
  for i, heights in ipairs(SLOPES) do
    put(47 + i, { ground.slope(theme, heights[1], heights[2]) })
  end
  put(56, {
    one_way(theme, true, true), one_way(theme, true, false), one_way(theme, false, false),
    one_way(theme, false, true), ladder(theme), ladder(theme):draw(one_way(theme, false, false)),
    breakable(), solid_block(theme), spikes(), spikes():flipped_y(), liquid(theme, 0),
    liquid(theme, 1), liquid(theme, 2), liquid(theme, 3), liquid(theme), theme.wall,
  })
  local scenery = decorations[theme.name]()
  put(72, scenery.animated)
  put(76, scenery.standing)
  put(80, scenery.hanging)
  put(82, {
    Canvas.new(16, 16):draw(scenery.wide), Canvas.new(16, 16):draw(scenery.wide, -16),
    Canvas.new(16, 16):draw(scenery.tall), Canvas.new(16, 16):draw(scenery.tall, 0, -16),
  })
  return sheet
end

---@param out Output
return function(out)
  for _, theme in ipairs(THEMES) do
    out:image("tiles_" .. theme.name, tileset(theme))
  end
end
