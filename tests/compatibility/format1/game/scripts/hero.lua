local progress = require("lib.progress")

---@class Hero: Entity
local Hero = { speed = 50, pauses = 0, luck = 0 }

function Hero:start()
  self:every(0.5, function() self.luck = math.random(100) + math.sin(game.time) ^ 2 end)
  self:on("found", function(worth) self:pocket(worth) end)
  save.write("progress", progress(0))
end

function Hero:update()
  self.character.vx = input.axis("left", "right") * self.speed
  if input.pressed("jump") and self.character.on_floor then self.character.vy = -220 end
  if input.pressed("pause") then scene.push("scenes/pause.json", data.json("assets/words.json").paused) end
  self.animation:play(self.character.vx == 0 and "idle" or "run")
end

---@param other Entity
function Hero:on_trigger_enter(other)
  if other:has_tag("coin") then
    other:destroy()
    events.emit("found", 1)
  end
end

---@param worth integer
function Hero:pocket(worth)
  self.purse.coins = save.read("progress").coins + worth
  save.write("progress", progress(self.purse.coins))
  audio.play("assets/beep.wav", { bus = "bells" })
  world.find("score").text.text = self.purse.coins
  self:coroutine(function()
    wait(self:tween(self.sprite, { alpha = 0.5 }, 0.1, { ease = "out_quad" }))
    self.sprite.alpha = 1
  end)
end

---@param count integer
function Hero:on_resume(count)
  self.pauses = self.pauses + count
end

function Hero:draw()
  local x, y = self.transform.x, self.transform.y
  local hit = physics.raycast(x, y, x + 40, y, { exclude = self })
  draw.line(0, 0, hit and hit.distance or 40, 0, "#ffffff40")
end

return Hero
