-- Judges shots against the beat. Each four on it raise the multiplier and bring in a layer of the music;
-- a miss, a hit taken or two silent bars take one away.
local music = require("lib.music")

---@class Groove: Entity
local Groove = { window = 0.1, per_level = 4, streak = 0, multiplier = 1, silent_beats = 0 }

function Groove:start()
  music.play(0)
  self:on("hurt", function() self:falter() end)
  self:on("beat", function()
    self.silent_beats = self.silent_beats + 1
    if self.silent_beats > 8 then self:falter() end
  end)
end

---@param streak integer
function Groove:set_streak(streak)
  self.streak, self.silent_beats = math.max(0, math.min(streak, #music.LAYERS * self.per_level)), 0
  local multiplier = 1 + self.streak // self.per_level
  if multiplier > self.multiplier then audio.play("assets/audio/level.ogg", { on_beat = 0.5 }) end
  if multiplier ~= self.multiplier then music.play(multiplier - 1) end
  self.multiplier = multiplier
end

function Groove:falter()
  self:set_streak((self.multiplier - 2) * self.per_level)
end

---@param gun Gun
---@return boolean on_beat Each beat counts once for each gun.
function Groove:judge(gun)
  local beat = math.floor(music.heard() + 0.5)
  if math.abs(audio.beat_distance()) > self.window or beat == gun.last_beat then
    self:falter()
    return false
  end
  gun.last_beat = beat
  self:set_streak(self.streak + 1)
  return true
end

return Groove
