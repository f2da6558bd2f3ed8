-- One go at the game: the order of the levels, the score that passes from one to the next, and the saved progress.
local fx = require("lib.fx")

local journey = {
  LEVELS = {
    "scenes/meadow.json", "scenes/cave.json", "scenes/canopy.json", "scenes/causeway.json", "scenes/keep.json",
  },
  LIVES = 4,
  COINS_FOR_A_LIFE = 50,
  SLOT = "progress",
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

local function curtain()
  return world.find("curtain") --[[@as Curtain]]
end

---Fades out, and then changes scene.
---@param path string
function journey.go(path)
  curtain():close(function()
    scene.change(path)
  end)
end

---@param level? string By default, the first.
---@param score? Score By default, a fresh one.
function journey.begin(level, score)
  curtain():close(function()
    game.state.score = score
    scene.change(level or journey.LEVELS[1])
  end)
end

---@return integer? number Of the running level.
function journey.level_number()
  for number, path in ipairs(journey.LEVELS) do
    if path == scene.current() then return number end
  end
end

---@return string? path Nil after the last.
local function next_level()
  return journey.LEVELS[(journey.level_number() or 0) + 1]
end

function journey.go_on()
  journey.go(next_level() or "scenes/ending.json")
end

---Notes that the running level is won. After the last there is nothing left to continue.
---@return boolean saved
function journey.save()
  if not next_level() then return (save.delete(journey.SLOT)) end
  return (save.write(journey.SLOT, { level = next_level(), score = journey.score() }))
end

---@return {level: string, score: Score}? progress Nil unless it names a level that the game still has.
function journey.load()
  local progress = save.read(journey.SLOT)
  for _, path in ipairs(journey.LEVELS) do
    if progress and progress.level == path then return progress end
  end
end

function journey.add_coin()
  if fx.in_demo() then return end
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
