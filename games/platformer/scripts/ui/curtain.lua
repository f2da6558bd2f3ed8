-- Fades each scene in, and fades it out on request.
---@class Curtain: Entity
local Curtain = { seconds = 0.3 }

function Curtain:start()
  self.sprite.alpha = 1 -- The prefab is clear, so that it hides nothing in the editor.
  self:open()
end

function Curtain:open()
  self.closing = false
  self.fade = self:tween(self.sprite, { alpha = 0 }, self.seconds)
end

---Only the first request counts, so a key pressed twice cannot change scene twice.
---@param afterwards function
function Curtain:close(afterwards)
  if self.closing then return end
  self.closing = true
  self.fade:cancel()
  self.fade = self:tween(self.sprite, { alpha = 1 }, self.seconds, { on_complete = afterwards })
end

return Curtain
