-- Each land's scenery tiles.

local Canvas = require("canvas")
local foliage = require("foliage")
local frames = require("output").frames

---@class Decorations
---@field animated Canvas[] four frames
---@field standing Canvas[] four tiles
---@field hanging Canvas[] two tiles
---@field wide Canvas 32x16
---@field tall Canvas 16x32

---@param text string
---@param line string? outline colour, if any
---@return Canvas
local function stand(text, line)
  local shape, c = Canvas.grid(text), Canvas.new(16, 16)
  c:draw(shape, (16 - shape.w) // 2, 16 - shape.h)
  return line and c:outlined(line) or c
end

---@param text string
---@return Canvas
local function hang(text)
  local shape = Canvas.grid(text)
  return Canvas.new(16, 16):draw(shape, (16 - shape.w) // 2, 0)
end

---@param ramp string
---@param berry string
---@return Canvas
local function bush(ramp, berry)
  local c = Canvas.new(32, 16)
  for _, part in ipairs({ { 15, 9, 8 }, { 24, 12, 6 }, { 7, 13, 5.5 }, { 16, 15, 6 } }) do
    foliage.clump(c, part[1], part[2], part[3], ramp)
  end
  return c:draw(berry, 9, 8):draw(berry, 19, 6):draw(berry, 23, 11):outlined("D")
end

---A tapering column of rock that stands on the bottom row.
---@param c Canvas
---@param x number
---@param height integer
---@param half number half of its width at the foot
---@return Canvas
local function stalagmite(c, x, height, half)
  for row = 0, height - 1 do
    local r = 0.6 + half * ((row - row % 3 * 0.6) / height) ^ 1.2
    c:rect(math.ceil(x - r), c.h - height + row, math.ceil(r * 2), 1, function(px)
      return Canvas.pick("4332", 3 + (px - x) / r * 2 + (row % 6 == 5 and 1 or 0))
    end)
  end
  return c
end

---@param c Canvas
---@param x integer
---@param height integer
---@param lean integer
---@param ramp string shadow, face and highlight
---@return Canvas
local function crystal(c, x, height, lean, ramp)
  local shard = Canvas.new(c.w, c.h)
  for row = 0, height - 1 do
    local left, r = x + math.floor(lean * (1 - row / height) + 0.5), math.min(2, row)
    shard:rect(left - r, c.h - height + row, r * 2 + 1, 1, function(px)
      return Canvas.pick(ramp, px < left and 2 or px == left and 3 or 1)
    end)
  end
  return c:stamp(shard, 0, 0, "n")
end

local GRASS = "....l..... .l..G...l. .G..G.l.G. ..G.G.G.G. l.GgG.GG.l .GgggGggG."
local ROCK = "...6665.... ..665555... .66555544.. .5555544.65 55454443554 44443333443"
local TOADSTOOLS = [[
  ..RRRR.....
  .RwRRwr....
  RRRRRRrr...
  rrwrrrrq.Ro.
  ..AAa...RwRr
  ..wAa....Aa.
  ..wAa....Aa.
]]
local VINE = [[
  ..g...f ..gG..g .Gg...gG lGg..Gg ..g...g ..gGl.f ..gG..G .Gg.... lGg.... ...g... ...gG..
  ...gl.. ..Gg... ..l....
]]
local ROOTS = "EuE..Eu.E .uE...u.E .Eu...E.. ..u..uE.. .uE..u... .u.u..... .E..E.... ..E......"

---@return Decorations
local function meadow()
  local tree = Canvas.new(16, 32):draw(("Uuu "):rep(10), 7, 21):draw("U...E", 6, 31)
  for _, part in ipairs({ { 8, 7, 4.5 }, { 9, 12, 5.5 }, { 6, 15, 4.5 }, { 8, 19, 6.2 } }) do
    foliage.clump(tree, part[1], part[2], part[3], "fgGl")
  end
  return {
    animated = frames(4, function(i)
      local sway = ({ 0, 1, 0, -1 })[i]
      return stand("...g... ...g.lG lG.gGg. .gGg... ...g...")
        :draw("..ww.. .wwww6 wwyyw6 wwyO66 .6w66. ..66..", 4 + sway, 5 + math.abs(sway))
    end),
    standing = {
      stand(GRASS), stand(ROCK, "2"), stand(TOADSTOOLS, "e"),
      stand(".V........ VYV....w.. .V....wyw. .g..V..w.. .gGVYV.g.. Gg..V.Gg.. .g..g..gG."),
    },
    hanging = { hang(VINE), hang(ROOTS) },
    wide = bush("fgGl", "wV V."),
    tall = tree:outlined("D"),
  }
end

---@return Decorations
local function cave()
  local cluster = Canvas.new(32, 16):ball(15, 15, 10, 8, "1234")
  crystal(crystal(cluster, 21, 13, 3, "pPv"), 9, 10, -3, "pPv")
  cluster:stamp(Canvas.new(32, 16):ball(6, 16, 5, 4, "1234"):ball(24, 16, 7, 5, "1234"), 0, 0, "1")
  return {
    animated = frames(4, function(i)
      local ramp = ({ "tTc", "TcI", "Tcw", "tcI" })[i]
      local c = crystal(crystal(Canvas.new(16, 16), 5, 7, -2, ramp), 11, 8, 2, ramp)
      return crystal(c, 8, 13, 0, ramp)
        :draw(({ ".", "... .I.", ".w. www .w.", ".c. c.c .c." })[i], 6, 2)
    end),
    standing = {
      stalagmite(stalagmite(Canvas.new(16, 16), 11, 7, 2.5), 6, 12, 3.5):outlined("1"),
      stand(ROCK, "1"):recoloured("6543", "5432"),
      stand(TOADSTOOLS, "n"):recoloured("RrqoAaw", "TtDcmTI"),
      crystal(crystal(Canvas.new(16, 16), 10, 6, 2, "PvV"), 6, 9, -1, "PvV"),
    },
    hanging = {
      stalagmite(stalagmite(Canvas.new(16, 16), 11, 8, 2.5), 6, 14, 3.5):outlined("1"):flipped_y(),
      hang(VINE):recoloured("fgGl", "DDtc"),
    },
    wide = cluster:outlined("1"),
    tall = Canvas.new(16, 32):stamp(Canvas.new(16, 32):fill(function(x, y)
      local along = x - 6 - math.floor(math.sin(y / 4) * 1.2 + 0.5)
      return y > 10 and along >= 0 and along < 4 and Canvas.pick("mTTt", along + 1) or nil
    end), 0, 0, "n"):stamp([[
      .....cccc.....
      ...ccIIccTT...
      ..cccIIcccTT..
      .cIcccccIcTTt.
      .ccccTccccTct.
      TccTTTTTTTTttt
      TTTTttttttttDt
      .DtDtDtDtDtDD.
    ]], 1, 4, "n"),
  }
end

---@return Decorations
local function canopy()
  local post = Canvas.new(16, 32):draw("..aaaUUUu.. .aUuuuEEEu. aUu.....6.. aUu.....5..", 2, 3)
  post:draw(("aUu aUu UUu aUE "):rep(6), 2, 7):draw("aUUuE", 1, 31)
  post:draw(".uUu. uUUUu OyYyO yYwYy OyYyO .uUu.", 8, 7)
  return {
    animated = frames(4, function(i)
      local c = Canvas.new(16, 16)
      for fly, at in ipairs({ { 3, 4 }, { 11, 6 }, { 6, 12 } }) do
        local phase = (i + fly) % 4 + 1
        c:draw(({ ".l. lYl .l.", ".L. LwL .L.", "... .L.", "... .l." })[phase],
          at[1] - phase // 2 % 2, at[2] - (phase - 1) // 2)
      end
      return c
    end),
    standing = {
      stand([[
        ......lG...... .....lG....... .lG..Gg...Gl.. l.GG.Gg..Gg.l. ..gGgGg.GGg...
        .lG.gGgGg.Gl.. l.gGggfgGGg.l. ....gffgg.....
      ]]),
      stand("..wI.wI... .wIIwISw.. aUwISISSUa UaUuaUuUau .uUaUuUuE. ..EuuuEE..", "e"),
      stand(TOADSTOOLS, "e"):recoloured("Rrqo", "vPpV"),
      stand("..V.V.. .VwVvV. .vVYVv. ..vvv.. ...g... l..g..l GG.g.GG .gGgGg.", "d"),
    },
    hanging = {
      hang(VINE),
      hang(("..u.. "):rep(6) .. ".uUu. .OyO. OyYyO OYwYO oyYyo .oOo. ..u.."):outlined("e"),
    },
    wide = bush("DfgG", "YO O."),
    tall = post:draw("..lG .Gg. Gg.. g...", 2, 17):draw("lG.. .gGg ...g", 1, 24):outlined("e"),
  }
end

local FLAMES = {
  "..o... ..oo.. .oOo.. .oyOo. oOYyOo oyYYyo .OwwO.",
  "...o.. ...... ..oOo. .oOyo. .OyYOo oyYYyo .OwwO.",
  "....R. ...o.. ..oOo. .oyyOo oOYYOo oyYwyo .OwwO.",
  ".R.... ...... .oo... .oOOo. oOyyo. oyYYOo .OwYO.",
}

---@return Decorations
local function keep()
  local rubble = Canvas.new(32, 16)
  for _, at in ipairs({ { 12, 4 }, { 7, 8 }, { 17, 8 }, { 2, 12 }, { 12, 12 }, { 22, 12 } }) do
    rubble:stamp("44444443 43333332 43332332 .2222222", at[1], at[2], "1")
  end
  local statue = Canvas.grid([[
    4..... 44.455 .44554 ..4544 ...411 ...441 ...341 .45533 455443 344334 .43445 .34333 ..3455
    ..3335 ..3435 ..3435 ..3335 ..3425 ..3425 ..3325 .44424 111111 555555 344444 .33333 .34323
    .34333 455555 333333
  ]]):mirrored():shaded(function(x, _, key)
    return x > 5 and ({ ["5"] = "4", ["4"] = "3", ["3"] = "2" })[key] or nil
  end)
  return {
    animated = frames(4, function(i)
      return Canvas.new(16, 16):stamp("655443 .4433. ..Uu.. ..Uu.. .4432. ..uE..", 5, 9)
        :draw(FLAMES[i], 5, 2)
    end),
    standing = {
      stand(".6666..... 666655.... 616155.... 66655..... .6.6..6.56 .555.5665.", "1"),
      stand(".uUUuuE. uUUuuuEE 45543322 uUuUuEuE uUuUuEuE uUuUuEuE 45543322 .uUuuEE.", "1"),
      stand("...y..... ...O..... ...A...y. y..Aa..O. O..Aa..A. A..Aa..Aa Aa.Aa.AAa aaAaaUaaU"),
      stand("..u.. ..u.. OOOUU ..54. ..54. ..54. ..54. .4543 44333", "1"),
    },
    hanging = {
      hang([[
        UOOOOOOOOOOU .qrrrrrrrrq. .rUrrrrrrUq. .rrArrrrArq. .rrAArrAArq. .rrrAAAarrq.
        .rrrkAakrrq. .rrrAAaarrq. .rrrrAarrrq. .rrrrrrrrrq. .rrrrqqrrrq. .rrrq..qrrq.
        .rrq....qrq. .rq......qq.
      ]]):outlined(),
      hang((".5. 4.3 4.3 .4. "):rep(3) .. ".5. 4.. 4.4 .3."),
    },
    wide = rubble,
    tall = Canvas.new(16, 32):stamp(statue, 2, 3),
  }
end

return { meadow = meadow, cave = cave, canopy = canopy, keep = keep }
