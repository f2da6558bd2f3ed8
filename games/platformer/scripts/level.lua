-- The course of one level: its music, pausing, checkpoints, and what follows a death or the goal.
local fx = require("lib.fx")
local journey = require("lib.journey")

---@class Level: Entity
local Level = { title = "", music = "meadow" }

function Level:start()
  self.hero = world.find("hero") --[[@as Life]]
  self.respawn_x, self.respawn_y = self.hero.transform.x, self.hero.transform.y
  self:child("west edge").transform.x = world.find("map").tilemap.bounds[1] - 8
  self:on("checkpoint", function(x, y) self.respawn_x, self.respawn_y = x, y end)
  self:on("hero_died", function() self:coroutine(self.mourn) end)
  self:on("level_won", function() self:coroutine(self.celebrate) end)
  game.state.level = scene.current()
  fx.music(self.music)
  events.emit("announce", self.title)
end

---@param dt number
function Level:update(dt)
  if not self.hero:is_playing() then return end
  local score = journey.score()
  score.seconds = score.seconds + dt
  if input.pressed("pause") then scene.push("scenes/pause.json") end
end

function Level:mourn()
  local score = journey.score()
  score.lives = score.lives - 1
  fx.music(nil)
  wait(1.2)
  if score.lives == 0 then return journey.go("scenes/game_over.json") end
  local curtain = self:child("curtain") --[[@as Curtain]]
  curtain:close(function()
    self.hero:revive(self.respawn_x, self.respawn_y)
    events.emit("hero_revived")
    fx.music(self.music)
    curtain:open()
  end)
end

function Level:celebrate()
  self.hero.fsm:go("cheering")
  fx.music(nil)
  fx.sound("goal")
  events.emit("announce", journey.save() and "Well done!" or "Well done! (Could not save.)")
  wait(2.4)
  journey.go_on()
end

return Level
