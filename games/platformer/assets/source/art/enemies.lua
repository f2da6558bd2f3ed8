-- The beetle, the bat and the shield knight.

local Canvas = require("canvas")
local frames = require("output").frames

local SHELL = [[
  ...vvvv...
  .vVwVvvvP.
  .vVVvvyvP.
  vvvvvvvPPP
  vyvvyvPPPp
  PvvvOPPPpp
  pPPPPPppp.
]]
local BEETLE_HEAD = "....w ....A ...Aa 455a. 5ww4. 4wk4. 3444. .33.."
local BEETLE_LEGS = {
  ".O..O..O.. O...O...O.", ".O..O..O.. .O.O...O..", ".O..O..O.. ..O..OO...",
  ".O..O..O.. .O...O.O..",
}

---@param i integer frame, 1 to 4
---@return Canvas
local function beetle(i)
  local c = Canvas.new(16, 16):stamp(BEETLE_LEGS[i], 2, 13)
  return c:stamp(SHELL, 1, 6 - i % 2):stamp(BEETLE_HEAD, 10, 5 + i // 2 % 2)
end

-- Left halves.
local BAT_BODY = "6.. 65. 555 y45 yk5 455 4wq .44 .3."
local WINGS = {
  "V.... vV... PvV.. PPvV. pPPvV .pPPv ..p.P",
  "..... ..... ..... .VVV. VvvvV vPPPv PpPpP P.p..",
  "..... ..... ..... ..... ..... ...VV ..Vvv .VvPP .vPpP .vP.. .P...",
  "..... ..... ..... ..... ..... ..VVV VVvvv vPPPP P.P.p",
}
local BAT_ASLEEP = "..O. ..4. .Vvv VvvP vvPP vPPp Pp44 .455 .kk5 .555 .65. .6.."

---@param i integer frame, 1 to 4
---@return Canvas
local function bat(i)
  local rise = ({ 1, 0, -1, 0 })[i]
  local half = Canvas.new(8, 16):stamp(WINGS[i], 1, 2 + rise):stamp(BAT_BODY, 5, 4 + rise)
  return half:mirrored()
end

local HELM = [[
  ..56665..
  .56ww665.
  456w66665
  456666665
  45kkkkkkk
  45kkokkok
  34556k6k5
  .3445454.
]]
local CRESTS = { "...vVVv .vvvvvP vvPP... P......", "v..vVVv vvvvvvP .PPP..." }
local CUIRASS = "56654443 66553453 .4433443 .EEuOOE. .PvPPvP."
local SHIELD = "YyyyO yRRrO yRyrO yyYyO yRyrO yRRrO yRrrU OrrrU .OrU. ..U.."
local GREAVES = {
  "..45..34.. .45....34. .566...455",
  "...4534... ...45345.. ...566....",
  "..34..45.. .34....45. .455...566",
  "...3445... ...34566.. ...455....",
}

---@param step integer leg pose, 1 to 4
---@param lean integer
---@param bob integer
---@param guard integer how far the shield is raised
---@return Canvas
local function knight(step, lean, bob, guard)
  local c = Canvas.new(24, 24)
  c:stamp("w 6 6 6 5 5 5", 4 + lean, 8 + bob):stamp("OyO .u. .55", 3 + lean, 15 + bob)
  c:stamp(GREAVES[step], 6, 20):stamp(CUIRASS, 7 + lean, 15 + bob)
  c:stamp(CRESTS[step % 2 + 1], 5 + lean, 4 + bob):stamp(HELM, 7 + lean, 6 + bob)
  return c:stamp(SHIELD, 15, 12 + bob - guard)
end

---The armour falls to pieces.
---@param i integer frame, 1 to 4
---@return Canvas
local function knight_collapse(i)
  local helm, shield = Canvas.grid(HELM):recoloured("o", "k"), Canvas.grid(SHIELD)
  local c = Canvas.new(24, 24):stamp(GREAVES[1], 6, 20):stamp(CUIRASS, 7, math.min(18, 14 + i))
  c:stamp(i < 3 and helm or helm:turned(), 7 - i - i // 2, ({ 3, 1, 7, 14 })[i])
  return i < 3 and c:stamp(shield, 16 + i, 10 + i) or c:stamp(shield:turned(), 13, 10 + i * 2)
end

---@param out Output
return function(out)
  local walk = frames(4, beetle)
  out:sheet("beetle", {
    { "walk", walk, fps = 8 },
    { "die", {
      Canvas.new(16, 16):draw(walk[1]:flashed():resized(16, 9), 0, 7),
      walk[1]:flipped_y():shifted(0, 2), walk[3]:flipped_y():shifted(0, 4),
      walk[2]:flipped_y():shifted(0, 4),
    }, durations = { 0.08, 0.1, 0.1, 0.2 }, loop = false },
  })

  local fly = frames(4, bat)
  local asleep = Canvas.new(8, 16):stamp(BAT_ASLEEP, 4, 0)
  out:sheet("bat", {
    { "hang", { asleep:mirrored(), asleep:shifted(0, 0):draw("yk", 5, 8):mirrored() },
      durations = { 1.2, 0.4 } },
    { "fly", fly, fps = 12 },
    { "die", { fly[2]:flashed(), fly[1]:turned(), fly[3]:flipped_y():recoloured("y", "k") },
      durations = { 0.08, 0.1, 0.25 }, loop = false },
  })

  local guard = knight(1, -1, 1, 4)
  out:sheet("knight", {
    { "walk", frames(4, function(i) return knight(i, 0, i % 2, 0) end), fps = 6 },
    { "block", {
      knight(1, -2, 1, 4):recoloured("RrOUy", "YyYyw"):draw("..Y .w. ... .ww ... .w. ..Y", 21, 9),
      guard, knight(1, 0, 1, 2),
    }, durations = { 0.07, 0.16, 0.08 }, loop = false },
    { "die", { guard:flashed(), table.unpack(frames(4, knight_collapse)) },
      durations = { 0.07, 0.08, 0.08, 0.08, 0.3 }, loop = false },
  })
end
