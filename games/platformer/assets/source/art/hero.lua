-- The archer, assembled for each frame from a head, a cape, a torso, legs and arms.

local Canvas = require("canvas")
local frames = require("output").frames

local HOOD = [[
  ...RRooR...
  .RRRoooRRR.
  RRRRoRRRRRR
  RRRRrqqqqqR
]]

local FACES = {
  open = "rRRrqHHHHH. rRRrHhkhkh. .rRrHhkhkh. ..rrrHhhh..",
  blink = "rRRrqHHHHH. rRRrHhhhhh. .rRrHkkhkk. ..rrrHhhh..",
  pain = "rRRrqkHHHk. rRRrHhkhkh. .rRrHhhhhh. ..rrrHhqq..",
  joy = "rRRrqHkHkH. rRRrHhkhkh. .rRrHhhhhh. ..rrrHhrh..",
}

-- The feather and the point of the hood, from hanging to blown upwards.
local PLUMES = {
  "....... ..ww... ...wwy. ....6y. ....... ..R.... .Rr.... .r.....",
  "....... .www... ..6wwy. .....y. ....... RRR.... ..r....",
  "....... ....... wwwwwy. ..66.y. R...... .RR.... ..r....",
  "...w... ...ww.. ...6wy. .....y. .RR.... ..R....",
}

local CAPES = {
  rest = "....rRR ...rRRr ...rRr. ..rRrr. ..rrq..",
  sway = "....rRR ...rRRr ..rRRr. .rRrrq. ...rq..",
  flow = "..RRRRR RRRRrrr .rrrq..",
  flap = "R...RRR .RRRRrr ..rrrq. ...q...",
  lift = "RR..... rRRR... .rRRRRR ..rrrrr ....qq.",
}

local TORSO = "rRRRRy. .bBBsB. .EuuyE. bbBBBb."

-- Twelve columns wide, ending on the row above the sole's outline.
local LEGS = {
  stand = "....a..A.... ...uu..UU... ...uuu.UUU..",
  reach = "..uaa..AA.U. .uu.....UUU. .........U..",
  plant = ".uuaa.AA.... .u....UU.... ......UUU...",
  pass = "...uuAAa.... ....UU...... ....UUU.....",
  drive = "....AAaau... ..UUA..uuu.. ..UU........",
  leap = "....a..AAU.. ...uu...UU.. ...u........",
  drop = "...aa..AA... ..uu....UU.. ..uu....UU..",
  brace = "...aa..AA... ..uu....UU.. ..uuu...UUU.",
}

local BOW = "y... .OO. ...O ...a ...a ...a ...U .UU. O..."
local AIMED_BOW = "y... .OO. ...O ...a ...a ...h ...a ...a ...U .UU. O..."

---Arms, each drawn over an outlined body whose shoulders are displaced by (x, y).
---@type table<string, fun(c: Canvas, x: integer, y: integer)>
local ARMS = {
  rest = function(c, x, y)
    c:draw("s h", 10 + x, 17 + y)
  end,
  back = function(c, x, y)
    c:draw("..s hB. h..", 8 + x, 17 + y)
  end,
  forward = function(c, x, y)
    c:draw("s.h .Bh", 11 + x, 17 + y)
  end,
  flung = function(c, x, y)
    c:stamp("hh. HhB", 5 + x, 16 + y):stamp(".hh BhH", 16 + x, 16 + y)
  end,
  push = function(c, x, y)
    c:stamp("..h Bhh", 14 + x, 16 + y):draw("bBss", 10 + x, 17 + y)
  end,
  draw = function(c, x, y)
    c:stamp(AIMED_BOW, 17 + x, 11 + y):line(16 + x, 13 + y, 13 + x, 16 + y, "6")
    c:line(13 + x, 17 + y, 16 + x, 20 + y, "6"):draw("hwAAAAAAhww", 12 + x, 16 + y)
  end,
  loose = function(c, x, y)
    c:stamp("BBshh", 15 + x, 16 + y):stamp(AIMED_BOW, 18 + x, 11 + y)
    c:line(18 + x, 12 + y, 18 + x, 20 + y, "w"):draw("hhB", 8 + x, 17 + y)
  end,
  recover = function(c, x, y)
    c:stamp("BBsh", 15 + x, 16 + y):stamp(AIMED_BOW, 17 + x, 11 + y)
    c:line(17 + x, 12 + y, 17 + x, 20 + y, "5"):draw("Bh", 10 + x, 17 + y)
  end,
  cheer = function(c, x, y)
    c:stamp(BOW, 17 + x, 7 + y):stamp("....hh ....hh ...Bs. ..Bs.. .BB... BB....", 15 + x, 11 + y)
    c:draw("hB", 8 + x, 17 + y)
  end,
}
local CARRIES_BOW = { rest = true, back = true, forward = true }

---@class HeroPose
---@field x integer? lean of the upper body
---@field y integer? bob of the upper body
---@field lift integer? height of the whole figure above the ground
---@field nod integer? extra drop of the head
---@field face string?
---@field plume integer?
---@field cape string?
---@field legs string?
---@field far boolean? whether the far leg leads
---@field arms string?

---@param p HeroPose
---@return Canvas
local function pose(p)
  local x, y, arms = p.x or 0, p.y or 0, p.arms or "rest"
  local head = 8 + y + (p.nod or 0)
  local legs = Canvas.grid(LEGS[p.legs or "stand"])
  local c = Canvas.new(24, 24)
  c:draw(CAPES[p.cape or "rest"], 3 + x, (p.cape == "lift" and 14 or 16) + y)
  c:draw(p.far and legs:recoloured("aAuU", "AaUu") or legs, 6, 20)
  c:draw("aaaA", 10, 19):draw(TORSO, 8 + x, 16 + y)
  c:draw(HOOD .. FACES[p.face or "open"], 6 + x, head):draw(PLUMES[p.plume or 1], 3 + x, head - 2)
  c = c:outlined()
  if CARRIES_BOW[arms] then
    -- The bow stays clear of the ground however low the body bobs.
    local bow = Canvas.new(24, 24):stamp(BOW, 16 + x, 13 + math.min(y, 0))
    c = bow:draw(c):draw(".kk.. BBhhh .kkk.", 14 + x, 16 + y)
  end
  ARMS[arms](c, x, y)
  return c:shifted(0, -(p.lift or 0))
end

local BACK = [[
  ...RooR...
  .RRoooRRR.
  RRRRoRRRRr
  RRRRRRRRrr
  RRRRRRRRrr
  rRRrRRrRrr
  .rRRrrRrr.
  ..qqrrqq..
  ..RRRRaw..
  ..RRRUur..
  .rRRUurrr.
  .rrrErrqq.
]]

local FALLEN = [[
  ..........ww........
  ...........wyRooR...
  ..........RRRoooRR..
  .........RRRRoRRRRR.
  .....RRRrRRRrqqqqqR.
  U..RRRRrrrRrqHHHHH..
  UUArrrrrBbrrHkkhkk..
  uuaaEbbBshhrrHhhhH..
]]

---@param i integer frame, 1 to 4
---@return Canvas
local function climb(i)
  local stride = i % 2 * 2
  local limbs = Canvas.new(24, 24)
  limbs:stamp("hh hh Bs bB .b", 5, 13 - stride):stamp("hh Bb", 17, 15 + stride // 2)
  limbs:stamp("aa UU uu", 9, 19 - stride // 2):stamp("aa aa UU uu", 13, 19)
  return (i > 2 and limbs:flipped_x() or limbs):stamp(BACK, 7, 8 - i % 2)
end

---@param i integer frame, 1 to 8
---@return Canvas
local function run(i)
  local step = (i - 1) % 4 + 1
  return pose({
    x = 1,
    y = ({ 0, 1, 0, -1 })[step],
    lift = step == 1 and 1 or 0,
    legs = ({ "reach", "plant", "pass", "drive" })[step],
    far = i > 4,
    cape = ({ "flow", "flap", "flap", "flow" })[step],
    plume = ({ 2, 3, 3, 2 })[step],
    arms = ({ "back", "back", "rest", "forward", "forward", "forward", "rest", "back" })[i],
  })
end

---@param legs string
---@param cape string
---@return Canvas[]
local function shoot(legs, cape)
  return {
    pose({ legs = legs, cape = cape, arms = "draw" }),
    pose({ legs = legs, cape = "flow", arms = "loose", x = -1, plume = 4 }),
    pose({ legs = legs, cape = cape, arms = "recover", plume = 2 }),
  }
end

---@param out Output
return function(out)
  local idle = {
    pose({}), pose({ cape = "sway", plume = 2 }), pose({ cape = "sway", nod = 1, plume = 2 }),
    pose({ nod = 1 }), pose({ nod = 1, face = "blink" }),
  }
  local hurt = pose({ x = -1, face = "pain", arms = "flung", legs = "drop", plume = 4 })
  local flash, tumble = hurt:flashed(), hurt:turned()
  local lying = Canvas.new(24, 24):stamp(FALLEN, 2, 15)
  local shot = { 0.05, 0.08, 0.12 }
  out:sheet("hero", {
    { "idle", { idle[1], idle[2], idle[3], idle[4], idle[1], idle[2], idle[3], idle[5] }, fps = 5 },
    { "run", frames(8, run), fps = 16 },
    { "jump", frames(2, function(i)
      return pose({ y = -1, legs = "leap", arms = "back", cape = i == 1 and "rest" or "sway" })
    end), fps = 10 },
    { "fall", frames(2, function(i)
      local cape = i == 1 and "lift" or "flap"
      return pose({ legs = "drop", arms = "forward", cape = cape, plume = 5 - i })
    end), fps = 10 },
    { "shoot", shoot("brace", "sway"), durations = shot, loop = false },
    { "shoot_air", shoot("leap", "lift"), durations = shot, loop = false },
    { "climb", frames(4, climb), fps = 8 },
    { "push", frames(4, function(i)
      local legs = i % 2 == 1 and "brace" or "pass"
      return pose({ x = 1, nod = i % 2, legs = legs, far = i > 2, arms = "push" })
    end), fps = 6 },
    { "hurt", { flash, hurt }, durations = { 0.06, 0.2 } },
    { "die", {
      flash, hurt, tumble:shifted(-3, 0), tumble:turned():shifted(0, 3),
      tumble:turned():turned():shifted(3, 2), lying:shifted(0, -2), lying,
    }, durations = { 0.06, 0.16, 0.08, 0.08, 0.08, 0.08, 0.5 }, loop = false },
    { "win", {
      pose({ y = 1, face = "joy", arms = "cheer", legs = "brace" }),
      pose({ lift = 2, face = "joy", arms = "cheer", legs = "leap", cape = "sway" }),
      pose({ lift = 3, face = "joy", arms = "cheer", legs = "drop", cape = "flow", plume = 2 }),
      pose({ lift = 1, face = "joy", arms = "cheer", legs = "drop", cape = "lift", plume = 4 }),
    }, fps = 7 },
  })
end
