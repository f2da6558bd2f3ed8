-- The ships, the score, and the end of the game.
local fx = require("lib.fx")
local profile = require("lib.profile")

---@class Match: Entity
local Match = { score = 0, over = false }

function Match:start()
  local duet = game.state.players == 2
  world.spawn("prefabs/ship.json", { name = "ship", transform = { x = duet and 440 or 480, y = 272 } })
  if duet then world.spawn("prefabs/second_ship.json", { transform = { x = 520, y = 272 } }) end
  self:on("slain", function(enemy)
    local groove = world.find("groove") --[[@as Groove]]
    local points = enemy.points * groove.multiplier
    self.score = self.score + points
    fx.say(enemy, tostring(points), enemy.light.color)
  end)
end

function Match:keep_best()
  if self.score > profile.read().best then profile.set("best", self.score) end
end

function Match:finish()
  local record = self.score > profile.read().best
  self.over = true
  self:keep_best()
  audio.duck("music", 0.3, 2)
  audio.play("assets/audio/over.ogg")
  self:after(1.2, function()
    local result = assert(world.spawn("prefabs/game_over.json"):child("result"))
    result.widget.text = (record and "A new best: " or "Score: ") .. self.score
  end)
end

function Match:update()
  if self.over then return end
  if #world.tagged("ship") == 0 then
    self:finish()
  elseif input.pressed("pause") then
    scene.push("scenes/pause.json")
  end
end

function Match:on_unload()
  self:keep_best()
end

return Match
