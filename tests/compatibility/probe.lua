-- For interface.py: prints the names that no table declares, by trying every word that could be one.
local Probe = {}

local BEEP, IMAGE = "assets/beep.wav", "assets/strip.png"

---@param e Entity
---@return table<string, fun(options: table)>
local function takers_of_options(e)
  return {
    ["audio.play"] = function(options) audio.play(BEEP, options) end,
    ["audio.music"] = function(options) audio.music(BEEP, options) end,
    ["audio.bus"] = function(options) audio.bus("bells", options) end,
    ["voice:set"] = function(options) audio.play(BEEP):set(options) end,
    ["entity:after"] = function(options) e:after(1, type, options) end,
    ["entity:tween"] = function(options) e:tween(e.transform, {}, 1, options) end,
    ["physics.raycast"] = function(options) physics.raycast(0, 0, 1, 1, options) end,
    ["nav.path"] = function(options) nav.path(0, 0, 1, 1, options) end,
    ["nav.direction"] = function(options) nav.direction(0, 0, 1, 1, options) end,
    ["draw.rect"] = function(options) draw.rect(0, 0, 1, 1, options) end,
    ["draw.circle"] = function(options) draw.circle(0, 0, 1, options) end,
    ["draw.text"] = function(options) draw.text("", 0, 0, options) end,
    ["draw.image"] = function(options) draw.image(IMAGE, 0, 0, options) end,
    ["ui.options"] = function(options) ui.options(options) end,
    ["fsm.define"] = function(options) fsm.define(options) end,
    ["fsm.define state"] = function(options) fsm.define({ initial = "a", states = { a = options } }) end,
    ["fsm.define transition"] = function(options)
      fsm.define({ initial = "a", states = { a = {} }, transitions = { options } })
    end,
  }
end

---@param take fun(options: table)
---@param key string
---@return boolean
local function knows(take, key)
  local ok, message = pcall(take, { [key] = type })
  return ok or not message:find("no key '" .. key .. "'", 1, true)
end

local function print_globals()
  for name, value in pairs(_G) do
    print("global " .. name)
    for member in pairs(type(value) == "table" and value ~= _G and value or {}) do
      print("global " .. name .. "." .. member)
    end
  end
end

function Probe:draw()
  print_globals()
  local takers = takers_of_options(self)
  for name, take in pairs(takers) do
    assert(not knows(take, "nonsense"), name)
  end
  for _, word in ipairs(data.json("words.json")) do
    if pcall(self.tween, self, self.transform, {}, 1, { ease = word }) then print("ease " .. word) end
    for name, take in pairs(takers) do
      if knows(take, word) then print("option " .. name .. " " .. word) end
    end
  end
end

return Probe
