-- One go at the game: the order of the levels, and the score that passes from one to the next.
local fx = require("lib.fx")

local journey = {
  LEVELS = { "scenes/meadow.json", "scenes/cave.json", "scenes/canopy.json", "scenes/keep.json" },
  LIVES = 4,
  COINS_FOR_A_LIFE = 50,
}

---@class Score
---@field lives integer
---@field coins integer
---@field seconds number

---Starts one if need be, so that any level can be played by itself.
---@return Score
function journey.score()
  game.state.score = game.state.score or { lives = journey.LIVES, coins = 0, seconds = 0 }
  return game.state.score
end

---Fades out, and then changes scene.
---@param path string
function journey.go(path)
  world.find("curtain"):close(function()
    scene.change(path)
  end)
end

---Begins afresh.
---@param level? string By default, the first.
function journey.begin(level)
  game.state.score = nil
  journey.go(level or journey.LEVELS[1])
end

---@return integer? number Of the running level.
function journey.level_number()
  for number, path in ipairs(journey.LEVELS) do
    if path == scene.current() then return number end
  end
end

function journey.go_on()
  journey.go(journey.LEVELS[(journey.level_number() or 0) + 1] or "scenes/ending.json")
end

function journey.add_coin()
  local score = journey.score()
  score.coins = score.coins + 1
  fx.sound("coin", 0.7)
  if score.coins % journey.COINS_FOR_A_LIFE == 0 then
    score.lives = score.lives + 1
    fx.sound("heart")
    events.emit("announce", "Extra life!")
  end
end

---@return string time As "3:07".
function journey.clock()
  local seconds = math.floor(journey.score().seconds)
  return ("%d:%02d"):format(seconds // 60, seconds % 60)
end

return journey
